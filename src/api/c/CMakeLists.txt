# The C functions go in the static library too, for systems that allow no other.
add_library(minflip_c_objects OBJECT functions.cpp)
target_include_directories(minflip_c_objects PRIVATE ${PROJECT_SOURCE_DIR}/include)
minflip_optimise(minflip_c_objects -O2)
target_sources(minflip PRIVATE $<TARGET_OBJECTS:minflip_c_objects>)

add_library(minflip_c SHARED $<TARGET_OBJECTS:minflip_c_objects>)
add_library(minflip::c ALIAS minflip_c)
target_link_libraries(minflip_c PRIVATE $<BUILD_INTERFACE:minflip>)
target_include_directories(minflip_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# No function is ever taken away, so SOVERSION stays as it is.
set_target_properties(minflip_c PROPERTIES OUTPUT_NAME minflip EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION 0
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# It exports the functions of the header, and nothing else.
if(WIN32)
  set(header ${PROJECT_SOURCE_DIR}/include/minflip/minflip.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX MATCHALL " minflip_[a-z_]+\\(" names "${text}")
  string(REPLACE "(" "\n" names ${names})
  file(CONFIGURE OUTPUT minflip.def CONTENT "EXPORTS\n@names@" @ONLY)
  target_sources(minflip_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/minflip.def)
  set_target_properties(minflip_c PROPERTIES PREFIX "")  # the name that C# and Lua look for
  if(MSVC)
    set_target_properties(minflip_c PROPERTIES ARCHIVE_OUTPUT_NAME minflip_c PDB_NAME minflip_c)
  endif()
elseif(APPLE)
  target_link_options(minflip_c PRIVATE LINKER:-exported_symbol,_minflip_*)
else()
  file(CONFIGURE OUTPUT minflip.map CONTENT "{ global: minflip_*; local: *; };\n")
  target_link_options(minflip_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/minflip.map)
endif()
if(MINFLIP_STATIC_RUNTIME)
  # A private copy, since a game may bring an older C++ library than the compiler's.
  target_link_options(minflip_c PRIVATE -static-libstdc++ LINKER:--gc-sections)
endif()
