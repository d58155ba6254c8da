"""Actions at the table: checks, hit points, conditions, pools and gear."""
