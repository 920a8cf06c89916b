"""All SQL, a module for each subject."""
