# The library as WebAssembly. scripts/web builds it, the npm package around that, and the page around the package.

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} binding/*.cpp)
add_executable(minflip_web ${sources})
minflip_units(minflip_web .)
target_link_libraries(minflip_web PRIVATE minflip minflip_json)
minflip_optimise(minflip_web -Oz)  # it only passes messages
set_target_properties(minflip_web PROPERTIES OUTPUT_NAME minflip SUFFIX .js
                                             LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/binding/report.js)
target_link_options(minflip_web PRIVATE
  -Oz --no-entry --js-library=${CMAKE_CURRENT_SOURCE_DIR}/binding/report.js -Wno-version-check
  -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sAUTO_NATIVE_LIBRARIES=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINCOMING_MODULE_JS_API=instantiateWasm
  -sEXPORTED_FUNCTIONS=_minflip_call,_malloc,_free -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString,HEAPU8)
configure_file(package/package.json.in package.json @ONLY)
