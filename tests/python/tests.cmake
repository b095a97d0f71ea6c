# A test for each file, such as python/scenario for test_scenario.py.
if(TARGET throng_python)
    get_target_property(interpreter throng_python THRONG_INTERPRETER)
    file(GLOB files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/test_*.py)
    foreach(file IN LISTS files)
        string(REGEX REPLACE ".*/test_(.*)\\.py$" "python/\\1" name ${file})
        add_test(NAME ${name} COMMAND ${interpreter} -B -m pytest -q -p no:cacheprovider ${file}
            WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        set_tests_properties(${name} PROPERTIES TIMEOUT ${timeout} ENVIRONMENT
            "PYTHONPATH=${PROJECT_BINARY_DIR}/python;THRONG_PROGRAM=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/throng")
    endforeach()
endif()
