#include "app/python/bindings/problems.hpp"

#include <filesystem>
#include <format>
#include <map>

#include "core/phrase.hpp"
#include "core/scenario/names.hpp"

namespace throng::python {
namespace {

namespace nb = nanobind;

std::string literalOf(const std::string& value) {
    return detail::numberIn(value) || value.starts_with('"') ? value : '"' + value + '"';
}

std::string literalsOf(const std::string& values) {
    std::vector<std::string> literals;
    for (const std::string& value : detail::splitList(values)) literals.push_back(literalOf(value));
    return detail::joined(literals, ", ");
}

std::string argumentFor(const Mention& mention) {
    using enum Setting;
    static const std::map<Setting, std::string> names{{Override, "set"},
                                                      {ParameterSet, "set[\"model.set\"]"},
                                                      {Seed, "seed"},
                                                      {CellSize, "cell"},
                                                      {GridOrigin, "origin"},
                                                      {WindowStart, "from_s"},
                                                      {WindowEnd, "to_s"},
                                                      {SpeedWindow, "speed_window"},
                                                      {CongestionDensity, "congestion_density"},
                                                      {Diagnostics, "diagnostics"},
                                                      {CountingLine, "lines"},
                                                      {MeasurementArea, "areas"},
                                                      {Unit, "unit"},
                                                      {Scale, "scale"},
                                                      {Layers, "layers"},
                                                      {Level, "level"},
                                                      {AutoExits, "exits=\"auto\""},
                                                      {ExitLine, "exit_lines"},
                                                      {HeadCount, "people"},
                                                      {AreaPerPerson, "area_per_person"},
                                                      {FrameRate, "fps"},
                                                      {TrackColumns, "columns"},
                                                      {Floor, "walkable"},
                                                      {Runs, "runs"},
                                                      {TimeLimit, "until"},
                                                      {Positions, "positions"},
                                                      {Stretch, "along"},
                                                      {Widths, "widths"},
                                                      {Variation, "vary"},
                                                      {CloseEachExit, "close_each_exit"},
                                                      {CloseEachStair, "close_each_stair"},
                                                      {ShownLevel, "level"}};
    const auto found = names.find(mention.setting);
    if (found == names.end()) return "";
    const std::string& name = found->second;
    const std::string& value = mention.value;
    if (value.empty()) return name;
    switch (mention.setting) {
    case Override:
    case Variation:
        return std::format("{}[\"{}\"]", name, value.substr(0, value.find('=')));
    case Layers:
    case Widths:
        return std::format("{}=[{}]", name, literalsOf(value));
    case ExitLine:
    case CountingLine:
    case MeasurementArea:
        return std::format("{}=[({})]", name, detail::joined(detail::splitList(value), ", "));
    case GridOrigin:
    case Stretch:
        return std::format("{}=({})", name, detail::joined(detail::splitList(value), ", "));
    default:
        return name + "=" + literalOf(value);
    }
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const InputError& error) {
        setError(error);
    } catch (const std::filesystem::filesystem_error& error) {
        PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), error.code().message().c_str(),
                                                      textOf(error.path1().string()))
                                           .ptr());
    }
}

}  // namespace

nb::str textOf(const std::string& bytes) {
    return nb::steal<nb::str>(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

nb::list listOf(const std::vector<Problem>& problems, const std::string& openingArgument) {
    const auto name = [&](const Mention& mention) {
        return mention.setting == Setting::Opening ? openingArgument : argumentFor(mention);
    };
    const nb::object type = nb::module_::import_("throng.problems").attr("Problem");
    nb::list list;
    for (const Problem& problem : problems) {
        nb::object point = nb::none();
        if (problem.point) point = nb::make_tuple(problem.point->x(), problem.point->y());
        list.append(type(textOf(detail::Phrase::ofPlace(problem).worded(name)),
                         textOf(detail::Phrase::ofMessage(problem).worded(name)), point));
    }
    return list;
}

void setError(const InputError& error, const std::string& openingArgument) {
    const nb::object type = nb::module_::import_("throng.problems").attr("InputError");
    PyErr_SetObject(type.ptr(), type(listOf(error.problems(), openingArgument)).ptr());
}

void bindProblems(nb::module_& /*module*/) {
    nb::register_exception_translator(translate);
}

}  // namespace throng::python
