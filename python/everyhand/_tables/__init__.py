"""Result tables, and the forms that they are stored and printed in."""
