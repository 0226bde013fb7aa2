"""Things to make at their true size, and how they lie on sheets."""
