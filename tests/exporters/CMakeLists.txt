actorfx_test(exporters actorfx_exporters actorfx_material GTest::gmock)
