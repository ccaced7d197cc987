"""What particles are born with, where they are kept, and where they are at any age."""
