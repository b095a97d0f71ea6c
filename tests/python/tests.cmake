# A test for each file of a folder, such as python/scenario for python/test_scenario.py.
function(throng_pytests folder)
    get_target_property(interpreter throng_python THRONG_INTERPRETER)
    file(GLOB files CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/test_*.py)
    foreach(file IN LISTS files)
        string(REGEX REPLACE ".*/test_(.*)\\.py$" "${folder}/\\1" name ${file})
        add_test(NAME ${name} COMMAND ${interpreter} -B -m pytest -q -p no:cacheprovider ${file}
            WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        set_tests_properties(${name} PROPERTIES TIMEOUT ${timeout} ENVIRONMENT
            "PYTHONPATH=${PROJECT_BINARY_DIR}/python;THRONG_PROGRAM=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/throng")
    endforeach()
endfunction()

if(TARGET throng_python)
    throng_pytests(python)
    throng_pytests(manual)
endif()
