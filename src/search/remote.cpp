#include "search/remote.hpp"

#include "search/planner.hpp"

namespace minflip::detail {

void write_search(WireWriter& out, const CosetSearch& search) {
  const Code& code = search.code;
  out.number(search.request.keep)
      .text(search.request.method)
      .number(std::bit_cast<std::uint64_t>(search.request.max_work));
  out.number(code.states).number(code.length).numbers(code.costs.metrics()).numbers(code.costs.weights());
  out.number(code.grid_columns).numbers(code.places).numbers(code.radices);
  for (const Values& generator : code.generators) out.values(generator);
  out.values(search.base);
}

// What stands in braces is read from left to right.
void join_search(WireReader& in, Budget& budget, Runner& runner) {
  const auto size = [&] { return static_cast<std::size_t>(in.number()); };
  const Request request{size(), std::string(in.text()), std::bit_cast<double>(in.number())};
  Code code(Costs{static_cast<int>(size()), size(), in.numbers<Metric>(), in.numbers<std::int64_t>()});
  code.grid_columns = size();
  code.places = in.numbers<std::uint32_t>();
  code.radices = in.numbers<int>();
  while (code.generators.size() < code.radices.size()) code.generators.push_back(in.values());
  CosetSearch search(code, in.values(), request, budget, runner);
  Planner(code).run(search);
}

}  // namespace minflip::detail
