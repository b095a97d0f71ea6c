find_package(Qt6 REQUIRED COMPONENTS Gui Test)
find_package(benchmark REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_program(JSONSCHEMA_PYTHON python REQUIRED)

add_library(throng_test_support STATIC support/audit.cpp support/scenes.cpp)
target_link_libraries(throng_test_support PUBLIC Throng::analysis TBB::tbb)

# throng_test(core/routing LIBRARIES...) builds core/routing_test.cpp as the test core/routing.
function(throng_test name)
    string(REPLACE "/" "_" target "test_${name}")
    add_executable(${target} ${name}_test.cpp)
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${target} PRIVATE throng_test_support Qt6::Test ${ARGN})
    add_test(NAME ${name} COMMAND ${target} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT "RC_PARAMS=seed=1 noshrink=1")
endfunction()

throng_test(core/doors)
throng_test(core/real_plans)
throng_test(core/walking rapidcheck)

add_executable(throng-bench benchmarks/benchmarks.cpp)
target_link_libraries(throng-bench PRIVATE throng_test_support benchmark::benchmark_main)
