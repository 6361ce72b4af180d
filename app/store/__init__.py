"""Tables and queries: the only place that knows SQL. Each query is a function of a connection."""
