"""What a project keeps: the database, which is the only truth, and files that can be made again."""
