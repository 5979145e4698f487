actorfx_test(gl test-support)
