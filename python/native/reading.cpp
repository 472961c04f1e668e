// Reading a board from a picture.
#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>

#include "native.hpp"

namespace minflip::python {
namespace {

using Pixels = nb::ndarray<const std::uint8_t, nb::ndim<3>, nb::c_contig, nb::device::cpu>;

View read_from(const std::function<Picture()>& picture, nb::handle options) {
  Settings settings(FrontEnd::python);
  settings.assign(options_of(options), "read");
  const nb::gil_scoped_release others_may_run;
  return {[reading = read_picture(picture(), settings.options().read)](Format format) {
    return format == Format::json ? to_json(reading) : to_text(reading);
  }};
}

}  // namespace

void bind_reading(nb::module_& module) {
  module.def("read_file", [](const std::string& path, nb::handle options) {
    return read_from([&] { return load_picture(path); }, options);
  });
  module.def("read_bytes", [](const nb::bytes& file, nb::handle options) {
    return read_from([bytes = std::string_view(file.c_str(), file.size())] { return decode_picture(bytes); }, options);
  });
  module.def("read_pixels", [](const Pixels& pixels, nb::handle options) {
    return read_from([&] { return Picture{pixels.shape(1), pixels.shape(0), pixels.shape(2), pixels.data()}; },
                     options);
  });
}

}  // namespace minflip::python
