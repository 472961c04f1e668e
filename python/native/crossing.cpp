#include "crossing.hpp"

namespace minflip::python {
namespace {

constexpr int deepest = 5;  // a list of levels, a level, its pieces, a piece and a row; a list may hold itself

Input foreign(nb::handle value) {
  return Input::Foreign{nb::str(nb::module_::import_("minflip._values").attr("shown")(value)).c_str()};
}

Input text_of(nb::handle text) {
  Py_ssize_t size = 0;
  if (const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size)) return std::string(bytes, size);
  PyErr_Clear();
  return Input::Foreign{"a string that is not valid Unicode"};
}

Input converted(nb::handle value, int depth);

Input::Record record_of(nb::handle dict, int depth) {
  Input::Record record;
  const auto copy = nb::cast<nb::dict>(dict.attr("copy")());  // a conversion may run code that changes it
  for (const auto [key, item] : copy) {
    const Input name = text_of(nb::str(key));
    record.emplace_back(name.text() != nullptr ? *name.text() : name.foreign()->name, converted(item, depth + 1));
  }
  return record;
}

std::optional<Input> built_in_value(nb::handle value, int depth) {
  PyObject* const object = value.ptr();
  if (value.is_none()) return Input();
  if (PyBool_Check(object)) return Input(object == Py_True);
  if (PyFloat_Check(object)) return Input(PyFloat_AsDouble(object));
  if (PyUnicode_Check(object)) return text_of(value);
  if (PyBytes_Check(object)) return Input(std::string(PyBytes_AsString(object), PyBytes_Size(object)));
  if (PyLong_Check(object)) {
    int overflow = 0;
    const long long number = PyLong_AsLongLongAndOverflow(object, &overflow);
    return overflow == 0 ? Input(number) : foreign(value);
  }
  if (depth == deepest) return std::nullopt;
  if (PyDict_Check(object)) return Input(record_of(value, depth));
  if (!PyList_Check(object) && !PyTuple_Check(object)) return std::nullopt;
  Input::List list;
  list.reserve(nb::len(value));
  for (const nb::handle item : value) list.push_back(converted(item, depth + 1));
  return Input(std::move(list));
}

Input converted(nb::handle value, int depth) {
  if (std::optional<Input> input = built_in_value(value, depth)) return std::move(*input);
  const nb::object plain = nb::module_::import_("minflip._values").attr("plain")(value);
  if (std::optional<Input> input = built_in_value(plain, depth)) return std::move(*input);
  return foreign(value);
}

std::string keyword(std::string_view name) {
  std::string word(name);
  std::ranges::replace(word, '-', '_');
  return word;
}

std::string keyword_in_use(std::string_view name, std::string_view value) {
  const auto option = std::ranges::find(option_table(), name, &OptionInfo::name);
  if (option != option_table().end() && option->kind == OptionInfo::Kind::flag) return keyword(name) + "=True";
  return keyword(name) + '=' + (value.empty() ? "" : '"' + std::string(value) + '"');
}

void raise_input_error(const InputError& error) {
  constexpr Spelling spelling = {keyword, keyword_in_use};
  const auto text_or_none = [](const std::string& text) {
    return text.empty() ? nb::none() : nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
  };
  const nb::object type = nb::module_::import_("minflip._errors").attr("InputError");
  const nb::object raised = type(text_or_none(error.message(spelling)));
  raised.attr("cause") = text_or_none(error.cause());
  raised.attr("option") = text_or_none(keyword(error.option()));
  raised.attr("source") = text_or_none(error.source());
  raised.attr("line") = error.line() == 0 ? nb::none() : nb::cast(error.line());
  raised.attr("advice") = text_or_none(error.advice().worded(spelling));
  raised.attr("advised_option") = text_or_none(keyword(error.advice().option()));
  PyErr_SetObject(type.ptr(), raised.ptr());
}

}  // namespace

Input input_of(nb::handle value) { return converted(value, 0); }

Settings::Given options_of(nb::handle keywords) {
  const Input::Record record = record_of(keywords, -1);
  return {record.begin(), record.end()};
}

void translate_errors() {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const InputError& error) {
      raise_input_error(error);
    }
  });
}

}  // namespace minflip::python
