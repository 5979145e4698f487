actorfx_test(release test-support actorfx_scene)
