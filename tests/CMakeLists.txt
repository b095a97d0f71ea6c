find_package(Qt6 REQUIRED COMPONENTS Gui Test)
find_package(benchmark REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_program(THRONG_PYTHON python REQUIRED) # runs jsonschema

add_library(throng_test_support STATIC support/audit.cpp support/scenes.cpp)
target_link_libraries(throng_test_support PUBLIC Throng::analysis TBB::tbb)

# throng_test(core/routing LIBRARIES...) builds core/routing_test.cpp as the test core/routing.
function(throng_test name)
    string(REPLACE "/" "_" target "test_${name}")
    add_executable(${target} ${name}_test.cpp)
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${target} PRIVATE throng_test_support Qt6::Test ${ARGN})
    target_compile_options(${target} PRIVATE -O1) # compiles faster; the time of a test is spent in the libraries
    add_test(NAME ${name} COMMAND ${target} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT "RC_PARAMS=seed=1 noshrink=1")
endfunction()

throng_test(analysis/fields rapidcheck)
throng_test(analysis/output_folder)
throng_test(analysis/tables nlohmann_json::nlohmann_json)
throng_test(cli/commands nlohmann_json::nlohmann_json)
throng_test(core/accounting)
throng_test(core/doors)
throng_test(core/exits)
throng_test(core/headway hwy::hwy)
throng_test(core/history SQLiteCpp)
throng_test(core/real_plans)
throng_test(core/routing rapidcheck)
throng_test(core/scenario)
throng_test(core/spawning)
throng_test(core/walking rapidcheck)
throng_test(ui/render Throng::render Qt6::Gui)

set_property(TEST core/routing PROPERTY ENVIRONMENT "RC_PARAMS=seed=1 noshrink=1 max_success=30")
target_sources(test_core_headway PRIVATE core/headway_oracle.cpp)
target_compile_definitions(test_core_scenario PRIVATE PYTHON="${THRONG_PYTHON}")

add_executable(throng-bench benchmarks/process.cpp benchmarks/stepping.cpp)
target_link_libraries(throng-bench PRIVATE throng_test_support benchmark::benchmark_main)

foreach(target test_cli_commands throng-bench)
    add_dependencies(${target} throng)
    target_compile_definitions(${target} PRIVATE THRONG_PROGRAM="$<TARGET_FILE:throng>")
endforeach()
