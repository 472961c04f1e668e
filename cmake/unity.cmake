# Most of a small file's time goes to the standard headers and their templates, so each top folder of a target's sources
# is compiled as one unit. Files that configure a library by macros, or that have their own flags, are kept APART.
function(minflip_join_folders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "APART")
  if(NOT MINFLIP_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
                        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  # GCC takes an included source file for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  list(REMOVE_ITEM sources ${arg_APART})
  foreach(source IN LISTS sources)
    string(REGEX MATCH "^([a-z]+)/" match ${source})
    # Clang's analyser looks into included files only if the unit has this word in its name.
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${CMAKE_MATCH_1})
  endforeach()
endfunction()

# For files that run once, and whose libraries take far longer to optimise than to run.
function(minflip_optimise_lightly)
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
endfunction()
