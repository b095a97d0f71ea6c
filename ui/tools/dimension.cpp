#include "ui/tools/dimension.hpp"

#include <QRegularExpression>
#include <cmath>
#include <numbers>

#include "core/input_error.hpp"
#include "core/scenario/limits.hpp"

namespace throng::gui {
namespace {

[[noreturn]] void refuse(const QString& reason) {
    throw InputError("", reason.toStdString());
}

double metresOf(const QRegularExpressionMatch& match, int group) {
    const QString unit = match.captured(group + 1).toLower();
    const double number = match.captured(group).replace(',', '.').toDouble();
    if (!(std::abs(number) <= detail::kLargestCoordinate)) refuse("That number is too large.");
    return number / (unit == "mm" ? 1000 : unit == "cm" ? 100 : 1);
}

}  // namespace

Dimension parseDimension(const QString& text) {
    static const QString number = R"(([-+]?(?:\d+(?:[.,]\d+|\.)?|\.\d+))\s*(mm|cm|m|°)?)";
    static const QRegularExpression form(
        R"(^\s*)" + number + R"(\s*(?:([x×*<;,]))" + R"(\s*)" + number + R"(\s*)?$)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        refuse("Type a length (4), a size (4 x 2.5), a length and angle (4 < 90) or a point (4, 2.5).");
    const QString sign = match.captured(3);
    // A comma between digits is a decimal one only if something else parts the two numbers.
    static const QRegularExpression tightComma(R"(\d,\d)");
    if ((sign.isEmpty() && !match.hasCaptured(2) && text.contains(tightComma)) ||
        (sign == ',' && (match.captured(1) + match.captured(4)).contains(',') && !text.contains(", "))) {
        refuse(
            "That comma may be a decimal one or part two numbers. Write 2.5 for a length, or 2; 5 for a "
            "point.");
    }
    const Point value(metresOf(match, 1), metresOf(match, 4));
    if (sign.isEmpty()) return {Dimension::Kind::Length, value};
    if (sign == ',' || sign == ';') return {Dimension::Kind::Place, value};
    if (sign != '<') return {Dimension::Kind::Size, value};
    return {Dimension::Kind::Step,
            Eigen::Rotation2Dd(value.y() * std::numbers::pi / 180) * Point(value.x(), 0)};
}

double parseLength(const QString& text) {
    const Dimension dimension = parseDimension(text);
    if (dimension.kind != Dimension::Kind::Length || dimension.value.x() < 0.001)
        refuse("Type a length above zero, such as 1.2.");
    return dimension.value.x();
}

}  // namespace throng::gui
