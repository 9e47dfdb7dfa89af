# Each test copies this project and adds the snapshots and models that it needs.
name: scd_integration_tests
version: 1.0.0
config-version: 2
profile: integration_tests
test-paths: [data_tests]
