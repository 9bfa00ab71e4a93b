"""How each autograder makes the students' copy of a teacher's notebook."""
