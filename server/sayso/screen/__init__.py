"""What is on a screen: elements, dump parsers and selector matching."""
