actorfx_test(mesh test-support)
