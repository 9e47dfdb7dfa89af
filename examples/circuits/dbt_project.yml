name: circuits
version: 1.0.0
config-version: 2
profile: circuits
