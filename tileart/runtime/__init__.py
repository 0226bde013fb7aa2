"""What any program needs: errors, messages, files, settings, random numbers and fast loops."""
