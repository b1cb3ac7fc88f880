"""Ways of choosing a hyperplane for two classes."""
