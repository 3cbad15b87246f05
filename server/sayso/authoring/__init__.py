"""What helps an author write: completion, hover, colours, rewordings. Values in, values out."""
