"""What the products that show polyominoes share."""
