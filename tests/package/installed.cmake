# Installs BUILD into a new folder, uses the programs there, and builds and runs the program of docs/library.md.
set(work ${BUILD}/tests/installed)
file(REMOVE_RECURSE ${work})
file(MAKE_DIRECTORY ${work})

function(must)
    execute_process(COMMAND ${ARGV} WORKING_DIRECTORY ${work} OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE
        COMMAND_ERROR_IS_FATAL ANY)
    set(output "${output}" PARENT_SCOPE)
endfunction()

must(${CMAKE_COMMAND} --install ${BUILD} --prefix ${work}/prefix)
must(prefix/bin/throng example room)
must(prefix/bin/throng run room.json --set room.exit_width=1.6 --seed 3 --out out)
string(REGEX MATCH "All 1000 people are out after [0-9.]+ s" expected "${output}")
must(prefix/bin/throng-gui --version)
foreach(file out/density.png prefix/share/throng/verification/rimea-09.json prefix/share/throng/scenario.schema.json)
    file(SIZE ${work}/${file} size) # an error if it is absent
endforeach()

file(READ ${CMAKE_CURRENT_LIST_DIR}/../../docs/library.md page)
string(REGEX MATCH "```cmake\n([^`]*)```" _ "${page}")
file(WRITE ${work}/CMakeLists.txt "${CMAKE_MATCH_1}")
string(REGEX MATCH "```cpp\n([^`]*)```" _ "${page}")
file(WRITE ${work}/main.cpp "${CMAKE_MATCH_1}")
# The page's other examples are the bodies of functions that have a world. Semicolons would split them as a list.
string(REPLACE ";" "<semicolon>" page "${page}")
string(REGEX MATCHALL "```cpp\n[^`]*```" examples "${page}")
list(POP_FRONT examples)
foreach(example IN LISTS examples)
    string(MD5 name "${example}")
    string(REGEX REPLACE "```(cpp)?" "" example "${example}")
    string(REPLACE "<semicolon>" ";" example "${example}")
    file(APPEND ${work}/main.cpp "void example_${name}(const throng::World& world) {${example}}\n")
endforeach()
# Each public header must compile without those that are not installed.
file(GLOB_RECURSE headers RELATIVE ${work}/prefix/include/throng ${work}/prefix/include/throng/*.hpp)
foreach(header IN LISTS headers)
    file(APPEND ${work}/main.cpp "#include \"${header}\"\n")
endforeach()

must(${CMAKE_COMMAND} -B build -G ${GENERATOR} -DCMAKE_MAKE_PROGRAM=${MAKE} -DCMAKE_CXX_COMPILER=${COMPILER}
    "-DCMAKE_CXX_FLAGS=${FLAGS}" -DCMAKE_PREFIX_PATH=${LIBRARIES} -DThrong_ROOT=${work}/prefix
    -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON -DCMAKE_DISABLE_FIND_PACKAGE_VTK=ON)
must(${CMAKE_COMMAND} --build build)
must(build/densest)
if(NOT expected OR NOT output MATCHES "${expected}")
    message(FATAL_ERROR "The program should report \"${expected}\", as throng does.")
endif()
file(REMOVE_RECURSE ${work})
