// The library's functions, over dictionaries of which levelsmith/__init__.py makes its classes.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <array>
#include <atomic>
#include <chrono>
#include <future>
#include <levelsmith/levelsmith.hpp>
#include <stdexcept>
#include <utility>

namespace levelsmith::python {
namespace {

namespace py = pybind11;
using py::literals::operator""_a;

template <class T>
using Ends = std::pair<std::optional<T>, std::optional<T>>;

template <class T>
py::list each(const std::vector<T>& values);

py::dict fields(const api::Level& level) {
  return py::dict("text"_a = level.text, "id"_a = level.id, "game"_a = level.game, "name"_a = level.name,
                  "source"_a = level.source, "board"_a = py::tuple(py::cast(level.board)));
}

py::dict fields(const api::Answer& answer) {
  constexpr std::array names{"solved", "unsolvable", "over-budget", "solvable"};
  const bool solved = answer.status == api::Status::solved;
  const bool solvable = answer.status == api::Status::solvable;
  const auto bound = [](int moves) { return moves > 0 ? std::optional(moves) : std::nullopt; };
  return py::dict("status"_a = names.at(static_cast<int>(answer.status)),
                  "length"_a = solved ? std::optional(answer.length) : std::nullopt,
                  "solution"_a = solved || solvable ? std::optional(answer.solution) : std::nullopt,
                  "lower_bound"_a = bound(answer.lower_bound), "upper_bound"_a = bound(answer.upper_bound));
}

py::dict fields(const api::Rating& rating) {
  return py::dict(**fields(rating.answer), "difficulty"_a = rating.difficulty,
                  "band"_a = rating.difficulty ? std::optional(rating.band) : std::nullopt,
                  "tags"_a = py::tuple(py::cast(rating.tags)), "states"_a = rating.states,
                  "branching"_a = rating.branching, "optimal_solutions"_a = rating.optimal_solutions,
                  "dead_states"_a = rating.dead_states, "exact"_a = rating.exact);
}

py::tuple fields(const api::RatedLevel& rated) {
  return py::make_tuple(fields(rated.level), fields(rated.rating));
}

py::tuple fields(const api::Step& step) {
  constexpr std::array names{"playing", "won", "lost", "refused"};
  return py::make_tuple(names.at(static_cast<int>(step.outcome)), step.reason, step.events,
                        fields(step.position));
}

py::tuple fields(const api::Finding& found) {
  return py::make_tuple(found.severity, found.code, found.message, found.line, found.column);
}

py::tuple fields(const api::Validation& validation) {
  return py::make_tuple(validation.passed, validation.level ? fields(*validation.level) : py::dict(),
                        each(validation.findings));
}

template <class T>
py::list each(const std::vector<T>& values) {
  py::list list;
  for (const T& value : values) list.append(fields(value));
  return list;
}

/// Other Python threads run meanwhile, so the work must touch no Python object.
template <class Work>
auto unlocked(const Work& work) {
  try {
    const py::gil_scoped_release released;
    return work();
  } catch (const api::Error& error) {
    const char* name = error.kind() == api::Error::Kind::input ? "InputError" : "StorageError";
    PyErr_SetString(py::module_::import("levelsmith").attr(name).ptr(), error.what());
    throw py::error_already_set();
  }
}

using Stop = const std::atomic<bool>&;

/// Python runs signal handlers only when it is asked to, so the work has a thread of its own while this one
/// asks. What a handler raises, as Ctrl-C's does, stops the work and passes on.
template <class Work>
auto interruptible(const Work& work) {
  return unlocked([&] {
    std::atomic<bool> stop = false;
    auto result = std::async(std::launch::async, [&] { return work(stop); });
    while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
      const py::gil_scoped_acquire acquired;
      if (PyErr_CheckSignals() == 0) continue;
      stop = true;
      throw py::error_already_set();
    }
    return result.get();
  });
}

/// States, memory and seconds.
using Asked = std::tuple<std::optional<std::uint64_t>, std::optional<std::uint64_t>, std::optional<double>>;

api::Limits limits_of(const Asked& asked, Stop stop) {
  const api::Limits usual;
  const auto& [states, memory, seconds] = asked;
  return {states.value_or(usual.max_states), memory.value_or(usual.max_memory), &stop, seconds};
}

void define_level_functions(py::module_& native) {
  using Text = const std::string&;
  native.def("version", api::version);
  native.def("read",
             [](Text text, Text game) { return each(unlocked([&] { return api::read(text, game); })); });
  native.def("solve", [](Text text, bool takes_any, const Asked& asked) {
    const auto solve = takes_any ? api::solve_any : api::solve;
    return fields(interruptible([&](Stop stop) { return solve({text}, limits_of(asked, stop)); }));
  });
  native.def("rate", [](Text text, const Asked& asked) {
    return fields(interruptible([&](Stop stop) { return api::rate({text}, limits_of(asked, stop)); }));
  });
  native.def("explain", [](Text text, const Asked& asked) {
    return interruptible([&](Stop stop) { return api::explain({text}, limits_of(asked, stop)); });
  });
  native.def("play",
             [](Text text, Text moves) { return each(unlocked([&] { return api::play({text}, moves); })); });
  native.def("validate", [](Text text, bool strict, bool contest, const Asked& asked) {
    return each(interruptible(
        [&](Stop stop) { return api::validate(text, {strict, contest}, limits_of(asked, stop)); }));
  });
}

py::list generate(const std::string& game, std::pair<int, int> size, int count, std::uint64_t seed,
                  Ends<int> length, Ends<double> difficulty, const std::string& symmetry, Ends<int> floor) {
  return each(interruptible([&](Stop stop) {
    return api::generate({game,
                          size.first,
                          size.second,
                          count,
                          seed,
                          {length.first, length.second},
                          {difficulty.first, difficulty.second},
                          &stop,
                          symmetry,
                          {floor.first, floor.second}});
  }));
}

using Words = const std::vector<std::string>&;

py::list query(const std::string& database, const std::string& game, Words bands, Ends<double> difficulty,
               Ends<int> length, Ends<double> branching, Words tags, Words sort,
               std::optional<std::uint64_t> limit) {
  return each(interruptible([&](Stop stop) {
    std::vector<api::RatedLevel> found;
    api::query(database,
               {game,
                bands,
                {difficulty.first, difficulty.second},
                {length.first, length.second},
                {branching.first, branching.second},
                tags,
                sort,
                limit},
               [&](const api::RatedLevel& rated) {
                 if (stop) throw std::runtime_error("stopped");
                 found.push_back(rated);
               });
    return found;
  }));
}

}  // namespace
}  // namespace levelsmith::python

PYBIND11_MODULE(_native, native) {
  levelsmith::python::define_level_functions(native);
  native.def("generate", levelsmith::python::generate);
  native.def("query", levelsmith::python::query);
}
