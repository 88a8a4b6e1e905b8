"""Games that belong together. Each kind of series is a module here, and none touches the database."""
