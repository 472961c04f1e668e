# The library as WebAssembly. scripts/web builds it, the npm package around that, and the page around the package.

add_executable(minflip_web binding/calls.cpp binding/page.cpp)
minflip_units(minflip_web .)
target_link_libraries(minflip_web PRIVATE minflip minflip_json)
target_compile_options(minflip_web PRIVATE -Oz)  # it only passes messages
set_target_properties(minflip_web PROPERTIES OUTPUT_NAME minflip SUFFIX .js
                                             LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/binding/report.js)
target_link_options(minflip_web PRIVATE
  -O2 --no-entry --js-library=${CMAKE_CURRENT_SOURCE_DIR}/binding/report.js -Wno-version-check
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20,-Os,--reorder-functions-by-name
  --emit-symbol-map  # keeps the names until then: like functions side by side compress better
  -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sAUTO_NATIVE_LIBRARIES=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINCOMING_MODULE_JS_API=instantiateWasm
  -sEXPORTED_FUNCTIONS=_minflip_call,_free -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString)
configure_file(package/package.json.in package.json @ONLY)
