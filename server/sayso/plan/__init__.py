"""The plan: its nodes, the command table, selectors as values, the gate and the rendering."""
