find_package(CLI11 REQUIRED)
find_package(indicators REQUIRED)

add_library(throng_cli OBJECT
    cli/flags.cpp
    cli/interruption.cpp
    cli/progress.cpp
    cli/results.cpp
    cli/run_command.cpp)
target_link_libraries(throng_cli PUBLIC Throng::analysis indicators::indicators TBB::tbb)
target_include_directories(throng_cli SYSTEM PUBLIC ${CAIRO_HEADERS})

add_library(throng_command_objects OBJECT
    cli/analyze_command.cpp
    cli/example_command.cpp
    cli/export_command.cpp
    cli/import_command.cpp
    cli/module.cpp
    cli/study_commands.cpp
    cli/verify_command.cpp)
target_link_libraries(throng_command_objects PUBLIC throng_cli Throng::import throng_real_paths)
throng_embed_scenarios(throng_command_objects example_files.inc scenarios)

add_library(throng-commands MODULE cli/pictures.cpp)
target_link_libraries(throng-commands PRIVATE throng_command_objects throng_cli Throng::export)

add_library(throng_main OBJECT cli/main.cpp cli/options.cpp cli/view_options.cpp)
target_link_libraries(throng_main PUBLIC throng_cli PRIVATE CLI11::CLI11)

add_executable(throng cli/module_loader.cpp)
target_link_libraries(throng PRIVATE throng_main throng_cli ${CMAKE_DL_LIBS})
target_compile_definitions(throng PRIVATE THRONG_MODULE="$<TARGET_FILE_NAME:throng-commands>")
set_property(TARGET throng-commands PROPERTY LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_property(TARGET throng PROPERTY BUILD_RPATH ${THRONG_ORIGIN})
add_dependencies(throng throng-commands)

foreach(target throng_cli throng_command_objects throng-commands throng_main throng)
    throng_group_by_folder(${target})
    target_compile_options(${target} PRIVATE -O1) # compiles faster; the time is spent in the libraries
endforeach()

# What goes into the module. Without the option, calls within a library could not be inlined.
foreach(target throng_core throng_import throng_analysis throng_render throng_scene throng_export throng_cli
        throng_command_objects)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
endforeach()

add_executable(throng-gui desktop/main.cpp)
target_link_libraries(throng-gui PRIVATE Throng::gui)

add_subdirectory(cli/plain)
add_subdirectory(python)
