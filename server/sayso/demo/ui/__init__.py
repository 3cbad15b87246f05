"""A tiny view toolkit. One tree of views is dumped, painted and touched."""
