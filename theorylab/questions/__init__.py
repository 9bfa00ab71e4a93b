"""What is asked of students: the kinds of question, their lasting ids, and their withholding."""
