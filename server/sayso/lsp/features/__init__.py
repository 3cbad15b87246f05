"""One feature a file. Each has a `register(server)`, and a row in the factory.

They load before `initialize` is answered, so they import the compiler only inside handlers.
"""
