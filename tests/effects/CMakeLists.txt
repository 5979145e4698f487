actorfx_test(effects test-support)

# Most of these tests' time is llvmpipe compiling hundreds of shaders for a few pixels each, so it is
# told not to optimise them. The tests of each preset try no more C++ than the others do, so the
# sanitizers and Wine leave them out.
set(of_each_preset *EveryPreset*)
add_test(NAME presets COMMAND test-effects --gtest_brief=1)
set_tests_properties(presets PROPERTIES LABELS catalogue COST 200
  ENVIRONMENT "GALLIVM_PERF=nopt;GTEST_FILTER=${of_each_preset}")
set_tests_properties(effects PROPERTIES COST 100
  ENVIRONMENT "GALLIVM_PERF=nopt;GTEST_FILTER=-${of_each_preset}")

if(TARGET actorfx)
  find_program(ACTORFX_PYTHON python3 HINTS /usr/bin REQUIRED)
  add_test(NAME effects_doc_is_current
    COMMAND ${ACTORFX_PYTHON} -B ${PROJECT_SOURCE_DIR}/scripts/effects_doc.py $<TARGET_FILE:actorfx> --check)
endif()
