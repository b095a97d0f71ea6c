find_package(CLI11 REQUIRED)
find_package(indicators REQUIRED)

add_executable(throng
    cli/analyze_command.cpp
    cli/interruption.cpp
    cli/main.cpp
    cli/progress.cpp
    cli/results.cpp
    cli/run_command.cpp)
target_link_libraries(throng PRIVATE Throng::render CLI11::CLI11 indicators::indicators TBB::tbb)
