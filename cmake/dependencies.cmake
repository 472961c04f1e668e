# Every dependency of the product is used through its headers alone, so what is built needs none of them to run.
# Each comes from the system if it is there, else from Debian's package, unpacked, and else from a pinned release.
# FETCHCONTENT_SOURCE_DIR_<NAME> names a folder to use in place of all three.
include(FetchContent)
include(${CMAKE_CURRENT_LIST_DIR}/debian.cmake)

# Defines the target `minflip_NAME`, and sets `fetched`. HEADER is a file to look for, under FOLDER in the release.
function(minflip_headers name header)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "FOLDER" "DEBIAN;RELEASE")
  set(content ${name})
  if(NOT PROJECT_IS_TOP_LEVEL)
    set(content minflip_${name})  # the enclosing project may fetch the same library, and want more than its headers
  endif()
  string(TOUPPER ${content} upper)

  set(include_dir "")
  if(arg_DEBIAN AND NOT FETCHCONTENT_SOURCE_DIR_${upper})
    find_path(MINFLIP_${name}_INCLUDE_DIR ${header} PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
    set(include_dir ${MINFLIP_${name}_INCLUDE_DIR})
    if(NOT include_dir)
      minflip_unpack_debian(prefix ${arg_DEBIAN})
      if(prefix)
        set(include_dir ${prefix}/include)
      endif()
    endif()
  endif()

  set(fetched FALSE PARENT_SCOPE)
  if(NOT include_dir)
    list(POP_FRONT arg_RELEASE repository tag)
    if(NOT FETCHCONTENT_SOURCE_DIR_${upper})
      message(STATUS "Fetching ${repository} ${tag}; if that fails, install the library that has <${header}>")
    endif()
    FetchContent_Declare(${content} URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz
                         SOURCE_SUBDIR headers-only DOWNLOAD_EXTRACT_TIMESTAMP ON)
    FetchContent_MakeAvailable(${content})
    set(include_dir ${${content}_SOURCE_DIR}/${arg_FOLDER})
    set(fetched TRUE PARENT_SCOPE)
  elseif(CMAKE_CROSSCOMPILING)
    # A cross compiler must see this library but not the host's C library beside it.
    string(REGEX MATCH "^[^/]+" top ${header})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/host-headers)
    file(CREATE_LINK ${include_dir}/${top} ${PROJECT_BINARY_DIR}/host-headers/${top} SYMBOLIC)
    set(include_dir ${PROJECT_BINARY_DIR}/host-headers)
  endif()
  add_library(minflip_${name} INTERFACE)
  target_include_directories(minflip_${name} SYSTEM INTERFACE ${include_dir})
endfunction()

minflip_headers(highway hwy/highway.h DEBIAN libhwy-dev 1.0.3 RELEASE google/highway 1.0.3 FOLDER .)
minflip_headers(fmt fmt/format.h DEBIAN libfmt-dev 9.1 RELEASE fmtlib/fmt 9.1.0 FOLDER include)
minflip_headers(json nlohmann/json.hpp DEBIAN nlohmann-json3-dev 3.11 RELEASE nlohmann/json v3.11.2 FOLDER include)
minflip_headers(toml toml++/toml.h DEBIAN libtomlplusplus-dev 3.3 RELEASE marzer/tomlplusplus v3.3.0 FOLDER include)
if(NOT EMSCRIPTEN)
  minflip_headers(cli11 CLI/CLI.hpp DEBIAN libcli11-dev 2.1.2 RELEASE CLIUtils/CLI11 v2.1.2 FOLDER include)
  find_package(Threads REQUIRED)
endif()

# Away from the rest of Boost, Multiprecision has a standalone mode that needs only Config.
minflip_headers(multiprecision boost/multiprecision/cpp_int.hpp
                DEBIAN libboost-dev 1.74 RELEASE boostorg/multiprecision boost-1.84.0 FOLDER include)
# Boost 1.74 does not know that libc++ has dropped std::unary_function.
target_compile_definitions(minflip_multiprecision INTERFACE BOOST_NO_CXX98_FUNCTION_BASE=)
if(fetched)
  minflip_headers(boost_config boost/config.hpp RELEASE boostorg/config boost-1.84.0 FOLDER include)
  target_link_libraries(minflip_multiprecision INTERFACE minflip_boost_config)
  target_compile_definitions(minflip_multiprecision INTERFACE BOOST_MP_STANDALONE)
endif()
