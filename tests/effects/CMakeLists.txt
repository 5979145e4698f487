actorfx_test(effects test-support)

if(TARGET actorfx)
  find_program(ACTORFX_PYTHON python3 HINTS /usr/bin REQUIRED)
  add_test(NAME effects_doc_is_current
    COMMAND ${ACTORFX_PYTHON} -B ${PROJECT_SOURCE_DIR}/scripts/effects_doc.py $<TARGET_FILE:actorfx> --check)
endif()
