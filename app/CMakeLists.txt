find_package(CLI11 REQUIRED)
find_package(indicators REQUIRED)

add_executable(throng
    cli/analyze_command.cpp
    cli/export_command.cpp
    cli/import_command.cpp
    cli/interruption.cpp
    cli/main.cpp
    cli/options.cpp
    cli/progress.cpp
    cli/results.cpp
    cli/run_command.cpp
    cli/study_commands.cpp
    cli/verify_command.cpp)
throng_group_by_folder(throng)
target_compile_options(throng PRIVATE -O1) # compiles faster; the time is spent in the libraries
target_link_libraries(throng PRIVATE Throng::export Throng::import CLI11::CLI11 indicators::indicators TBB::tbb)

add_executable(throng-gui desktop/main.cpp)
target_link_libraries(throng-gui PRIVATE Throng::gui)
