# What the wheel holds besides the package of app/python. packaging/wheel/build.py adds the libraries.
target_link_libraries(throng_python PRIVATE throng_proj_data)
set_property(TARGET throng-plain PROPERTY OUTPUT_NAME throng)
set_property(TARGET throng-plain PROPERTY RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/plain)
install(TARGETS throng-plain RUNTIME DESTINATION throng/bin COMPONENT python)
install(FILES packaging/wheel/_throng_command.py DESTINATION . COMPONENT python)

file(GLOB policies CONFIGURE_DEPENDS data/policies/*.json)
install(FILES ${policies} DESTINATION throng/policies COMPONENT python)
install(FILES resources/scenario.schema.json DESTINATION throng/share COMPONENT python)

find_path(THRONG_PROJ_DATA proj.db PATH_SUFFIXES share/proj REQUIRED)
install(FILES ${THRONG_PROJ_DATA}/proj.db ${THRONG_PROJ_DATA}/proj.ini DESTINATION throng/share/proj COMPONENT python)
