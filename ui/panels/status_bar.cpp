#include "ui/panels/status_bar.hpp"

#include <algorithm>
#include <format>

namespace throng::gui {
namespace {

/// Left to itself, a progress bar repaints at once, and with it the whole window.
void showShare(QProgressBar& bar, std::size_t part, std::size_t whole) {
    bar.setUpdatesEnabled(false);
    bar.setRange(0, static_cast<int>(whole));
    bar.setValue(static_cast<int>(part));
    bar.setUpdatesEnabled(true);
}

/// The field on show comes first.
QStringList valuesAt(const render::FieldDrawing& drawing, const Point& place) {
    const Fields& fields = *drawing.fields;
    const auto cell = detail::indexOf(fields.grid, detail::cellOf(place, fields.grid));
    if (!cell) return {};
    std::vector<const render::FieldStyle*> styles;
    for (const auto* style : {drawing.style, render::styleOf("density"), render::styleOf("speed"),
                              render::styleOf("time_to_exit")}) {
        if (style != nullptr && styles.size() < 3 &&
            std::ranges::find(styles, style->field, &render::FieldStyle::field) == styles.end())
            styles.push_back(style);
    }
    QStringList values;
    for (const render::FieldStyle* style : styles) {
        const Field& field = fields.*style->field;
        const double value = field.values[*cell];
        std::string number =
            std::abs(value) < 100 ? std::format("{:.3g}", value) : std::format("{:.0f}", value);
        if (const render::ColourScale& scale = drawing.scale;
            style == drawing.style && !scale.classes.empty())
            number = scale.classes[scale.shadeOf(value) * scale.classes.size() / 256];
        const char* lack = render::isNeverLost(field, *cell) ? "no limit passed" : "no data";
        values << qt(std::format("{}: {}", style->label,
                                 field.hasData[*cell] ? number + ' ' + field.unit : lack))
                      .trimmed();
    }
    return values;
}

std::string warningCountOf(const RunRecord& record) {
    const std::size_t count = record.outcome.warnings.size();
    return count > 0 ? std::format(" {} warning{}.", count, count > 1 ? "s" : "") : "";
}

}  // namespace

StatusBar::StatusBar(const Workspace& workspace) : workspace_(workspace) {
    values_->setAccessibleName("Values");
    values_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    run_->setAccessibleName("Progress");
    setContentsMargins(6, 0, 8, 0);
    exportBar_->setFormat("Exporting %p %");
    cancelExport_->setText("Cancel export");
    cancelExport_->setAccessibleName("Cancel export");
    for (QWidget* part : std::initializer_list<QWidget*>{runBar_, exportBar_, cancelExport_})
        part->setMaximumSize(150, fontMetrics().height() + 4);
    setMinimumHeight(fontMetrics().height() + 10);
    addWidget(values_, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{run_, runBar_, exportBar_, cancelExport_})
        addPermanentWidget(part);

    connect(cancelExport_, &QToolButton::clicked, this, &StatusBar::exportCancelled);
    for (const auto signal : {&Runner::changed, &Runner::progressed})
        connect(&workspace.runner, signal, this, &StatusBar::showRun);
    for (const auto signal : {&Results::changed, &Results::analysingChanged})
        connect(&workspace.results, signal, this, &StatusBar::showRun);
    for (const auto signal : {&Results::changed, &Results::fieldChanged, &Results::momentChanged})
        connect(&workspace.results, signal, this, &StatusBar::showValues);
    connect(&workspace.checker, &Checker::checked, this, &StatusBar::showRun);
    showRun();
    showExport({});
}

void StatusBar::showPlace(const std::optional<Point>& place) {
    place_ = place;
    showValues();
}

void StatusBar::showValues() {
    QStringList parts;
    if (place_) {
        parts << qt(std::format("x {:.2f} m, y {:.2f} m", place_->x(), place_->y()));
        const render::Figure figure = workspace_.figure();
        if (figure.field && !figure.faded) parts << valuesAt(*figure.field, *place_);
    }
    values_->setText(parts.join("     "));
}

void StatusBar::showRun() {
    using State = Runner::State;
    const State state = workspace_.runner.state();
    const auto [time, remaining, people, playing, routes] = workspace_.runner.progress();
    runBar_->setVisible(state != State::Idle);
    showShare(*runBar_, routes ? static_cast<std::size_t>(100 * *routes) : people - remaining,
              routes ? 100 : people);

    const Results& results = workspace_.results;
    const auto& starts = workspace_.checker.findings().starts;
    std::string text = starts ? std::format("People: {}", starts->ids.size()) : "";
    if (workspace_.hasResults())
        text = results.recording()->outcome + warningCountOf(*results.recording()->record) +
               (results.isAnalysing() ? " Analysing…" : "");
    if (state != State::Idle)
        text = std::format("{}{} of {} inside at {:.1f} s", state == State::Paused ? "Paused: " : "",
                           remaining, people, time);
    run_->setText(state == State::Preparing ? "Finding routes and placing people…" : qt(text));
}

void StatusBar::showExport(std::optional<double> share) {
    exportBar_->setVisible(share.has_value());
    cancelExport_->setVisible(share.has_value());
    showShare(*exportBar_, static_cast<std::size_t>(100 * share.value_or(0)), 100);
}

}  // namespace throng::gui
