# A wheel's build brings its own Python. A checkout's uses the one that ./dev installs for tests/python, and goes
# without the package until that is there.
if(NOT SKBUILD)
    set(requirements ${PROJECT_SOURCE_DIR}/tests/python/requirements.txt)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${requirements})
    execute_process(COMMAND cksum INPUT_FILE ${requirements} OUTPUT_VARIABLE checksum)
    string(REGEX MATCH "^[0-9]+" checksum "${checksum}")
    set(tools ${CMAKE_PREFIX_PATH}/python-${checksum})
    file(GLOB installed CONFIGURE_DEPENDS ${tools}/.complete)
    # Python cannot load a module that is built for the sanitizers.
    if(NOT installed OR CMAKE_CXX_FLAGS MATCHES sanitize)
        return()
    endif()
    set(Python_EXECUTABLE ${tools}/bin/python)
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_DIR OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

set(CMAKE_UNITY_BUILD OFF)
set(package ${PROJECT_BINARY_DIR}/python/throng)
file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cpp)
block()
    set(CMAKE_COMPILE_WARNING_AS_ERROR OFF) # for nanobind's own sources
    if(SKBUILD)
        set(abi STABLE_ABI) # from Python 3.12 on
    endif()
    nanobind_add_module(throng_python ${abi} NB_SUPPRESS_WARNINGS NOMINSIZE ${bindings})
    get_target_property(runtime throng_python LINK_LIBRARIES)
    list(FILTER runtime INCLUDE REGEX "^nanobind-static")
    target_compile_options(${runtime} PRIVATE -Wno-shadow)
endblock()
target_link_libraries(throng_python PRIVATE Throng::core Throng::analysis Throng::import TBB::tbb)
target_compile_options(throng_python PRIVATE -O1) # compiles faster; the time is spent in the libraries
set_target_properties(throng_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
    COMPILE_WARNING_AS_ERROR "${CMAKE_COMPILE_WARNING_AS_ERROR}" THRONG_INTERPRETER ${Python_EXECUTABLE})

# Links, so that an edit needs no build.
function(throng_add_to_package file name)
    cmake_path(GET name PARENT_PATH folder)
    file(MAKE_DIRECTORY ${package}/${folder})
    file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
    if(SKBUILD)
        install(FILES ${file} DESTINATION throng/${folder} COMPONENT python)
    endif()
endfunction()

file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/throng throng/*)
list(FILTER names EXCLUDE REGEX __pycache__)
foreach(name IN LISTS names)
    throng_add_to_package(${CMAKE_CURRENT_SOURCE_DIR}/throng/${name} ${name})
endforeach()
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/scenarios/*.json)
foreach(example IN LISTS examples)
    cmake_path(GET example FILENAME name)
    throng_add_to_package(${example} scenarios/${name})
endforeach()
throng_add_to_package(${PROJECT_SOURCE_DIR}/data/policies/learned.json policies/learned.json)

if(SKBUILD)
    install(TARGETS throng_python LIBRARY DESTINATION throng COMPONENT python)
endif()
