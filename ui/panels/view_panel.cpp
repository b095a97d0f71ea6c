#include "ui/panels/view_panel.hpp"

#include <QCheckBox>
#include <QStandardItemModel>
#include <algorithm>
#include <cmath>

#include "analysis/replay/sliding_density.hpp"
#include "core/scenario/names.hpp"

namespace throng::gui {

using namespace render;
using In = const Inspection&;

ViewPanel::ViewPanel(Results& results) : results_(results), form_(makeFormLayout(*this)) {
    addFieldControls();
    addCellControls();
    addPeopleControls();
    addMeasureControls();
}

void ViewPanel::change(const std::function<void(Inspection&)>& change) {
    Inspection inspection = results_.inspection();
    change(inspection);
    results_.inspect(inspection);
}

void ViewPanel::follow(QWidget* control, const Test& applies, const std::function<void(In)>& show) {
    const auto refresh = [=, this] {
        control->setEnabled(!applies || applies(results_.inspection()));
        show(results_.inspection());
    };
    for (const auto signal : {&Results::inspectionChanged, &Results::fieldChanged})
        connect(&results_, signal, this, refresh);
    refresh();
}

template <typename Get, typename Set>
QWidget* ViewPanel::check(const QString& label, const QString& tip, const Get& get, const Set& set,
                          const Test& applies) {
    auto* box = new QCheckBox(label);
    box->setAccessibleName(label);
    box->setToolTip(tip);
    connect(box, &QCheckBox::clicked, this,
            [=, this](bool on) { change([&](Inspection& in) { set(in, on); }); });
    follow(box, applies, [=](In in) { box->setChecked(get(in)); });
    return box;
}

template <typename Get, typename Set>
QWidget* ViewPanel::choice(const QStringList& entries, const Get& get, const Set& set, const Test& applies) {
    QComboBox* box = makeChoice(entries);
    connect(box, &QComboBox::activated, this,
            [=, this](int index) { change([&](Inspection& in) { set(in, index); }); });
    follow(box, applies, [=](In in) { box->setCurrentIndex(static_cast<int>(get(in))); });
    return box;
}

template <typename Get, typename Set>
QWidget* ViewPanel::number(const detail::Range& range, double step, const Get& get, const Set& set,
                           const Test& applies) {
    auto* box = new NumberBox(range, step);
    connect(box, &NumberBox::valueChanged, this,
            [=, this](double value) { change([&](Inspection& in) { set(in, value); }); });
    follow(box, applies, [=](In in) { box->display(get(in)); });
    return box;
}

ColourScale ViewPanel::scale() const {
    const auto field = results_.recording() ? results_.figure().field : nullptr;
    return field ? field->scale : ColourScale();
}

double ViewPanel::end() const {
    return results_.recording() ? std::ceil(results_.recording()->end) : 60;
}

void ViewPanel::addFieldControls() {
    std::vector<std::string> names = detail::namesOf(fieldStyles());
    QStringList titles;
    for (const FieldStyle& style : fieldStyles()) titles << captionOf(style.title);
    names.emplace_back(kNoField);
    titles << "None";
    addHeading(*form_, "Field");
    auto* heatmap = static_cast<QComboBox*>(choice(
        titles, [=](In in) { return std::ranges::find(names, in.view.field.name) - names.begin(); },
        [=](Inspection& in, int index) {
            FieldSpec& field = in.view.field;
            field = {.name = names[index], .contours = field.contours, .streamlines = field.streamlines};
        }));
    addField(*form_, "Heatmap", heatmap);
    follow(heatmap, {}, [=, this](In) {
        for (int i = 0; i < heatmap->count(); ++i) {
            if (isOfSmoke(names[i]))
                static_cast<QStandardItemModel*>(heatmap->model())->item(i)->setEnabled(results_.hasSmoke());
        }
    });

    addField(*form_, "Live window",
             number(
                 detail::kLiveWindows, 1, [](In in) { return in.view.liveWindow; },
                 [](Inspection& in, double window) { in.view.liveWindow = window; }),
             "The live fields and a cell's curve are means over so many seconds, up to the timeline's time");

    const Test hasHeat = [](In in) { return in.view.field.name != kNoField; };
    QStringList maps;
    for (const std::string& name : colourMapNames()) maps << captionOf(name);
    addField(*form_, "Colours",
             choice(
                 maps,
                 [=](In in) {
                     return in.view.field.colours.value_or(hasHeat(in) ? styleOf(in.view.field.name)->colours
                                                                       : ColourMap());
                 },
                 [](Inspection& in, int index) { in.view.field.colours = static_cast<ColourMap>(index); },
                 hasHeat));

    const Test isFixed = [](In in) { return in.view.field.high.has_value(); };
    form_->addRow(check(
        "Fix the range", "Keeps the colours comparable from run to run", isFixed,
        [this](Inspection& in, bool on) {
            in.view.field.low = on ? std::optional(scale().low) : std::nullopt;
            in.view.field.high = on ? std::optional(scale().high) : std::nullopt;
        },
        hasHeat));
    // One end pushes the other ahead of it.
    constexpr double kLeastRange = 0.1;
    addField(*form_, "Lowest",
             number(
                 {-1e8, 1e8}, 0.1, [this](In in) { return in.view.field.low.value_or(scale().low); },
                 [](Inspection& in, double low) {
                     in.view.field.low = low;
                     if (in.view.field.high <= low) in.view.field.high = low + kLeastRange;
                 },
                 isFixed));
    addField(*form_, "Highest",
             number(
                 {-1e8, 1e8}, 0.1, [this](In in) { return in.view.field.high.value_or(scale().high); },
                 [](Inspection& in, double high) {
                     in.view.field.high = high;
                     if (in.view.field.low >= high) in.view.field.low = high - kLeastRange;
                 },
                 isFixed));

    form_->addRow(check(
        "Contours", "Lines at the values on the colour bar",
        [=](In in) { return hasHeat(in) && in.view.field.contours; },
        [](Inspection& in, bool on) { in.view.field.contours = on; }, hasHeat));
    const Test isDirection = [](In in) { return in.view.field.name == "direction"; };
    form_->addRow(check(
        "Arrows", "The mean heading in each cell, thinned to the zoom",
        [=](In in) { return in.view.arrows || isDirection(in); },
        [](Inspection& in, bool on) { in.view.arrows = on; }, std::not_fn(isDirection)));
    form_->addRow(check(
        "Streamlines", "Lines that follow the mean heading", [](In in) { return in.view.field.streamlines; },
        [](Inspection& in, bool on) { in.view.field.streamlines = on; }));
}

void ViewPanel::addCellControls() {
    addHeading(*form_, "Cells and time");
    addField(*form_, "Cell size",
             number(
                 {0.01, 1000, "m"}, 0.25, [](In in) { return in.fields.cell; },
                 [](Inspection& in, double cell) { in.fields.cell = cell; }),
             "Smaller cells show more detail and more noise");
    const Test isLimited = [](In in) { return in.fields.to.has_value(); };
    form_->addRow(check("Limit the time window",
                        "Fields are means over the window; by default, over the whole run", isLimited,
                        [this](Inspection& in, bool on) {
                            in.fields.from = on ? std::optional(0.0) : std::nullopt;
                            in.fields.to = on ? std::optional(end()) : std::nullopt;
                        }));
    addField(*form_, "From",
             number(
                 {0, 1e7, "s"}, 5, [](In in) { return in.fields.from.value_or(0); },
                 [](Inspection& in, double from) {
                     in.fields.from = from;
                     in.fields.to = std::max(from, in.fields.to.value_or(from));
                 },
                 isLimited));
    addField(*form_, "To",
             number(
                 {0, 1e7, "s"}, 5, [this](In in) { return in.fields.to.value_or(end()); },
                 [](Inspection& in, double to) {
                     in.fields.to = to;
                     in.fields.from = std::min(to, in.fields.from.value_or(to));
                 },
                 isLimited));
}

void ViewPanel::addMeasureControls() {
    addHeading(*form_, "Measures");
    addField(*form_, "Speed window",
             number(
                 {0, 10, "s"}, 0.2, [](In in) { return in.fields.speedWindow.value_or(0.4); },
                 [](Inspection& in, double window) { in.fields.speedWindow = window; }),
             "The whole time that a velocity is taken over");
    form_->addRow(check(
        "Find congestion", "Lists congested places under Measures",
        [](In in) { return in.options().crowding; },
        [](Inspection& in, bool on) { in.fields.crowding = on; }));
    const Test crowding = [](In in) { return in.options().crowding; };
    addField(*form_, "Congested at",
             number(
                 {0, 20, "/m²"}, 0.5, [](In in) { return in.fields.congestionDensity; },
                 [](Inspection& in, double density) { in.fields.congestionDensity = density; }, crowding));
    QStringList scales;
    for (const std::string& name : serviceScaleNames()) scales << captionOf(name);
    addField(
        *form_, "Fruin scale",
        choice(
            scales, [](In in) { return in.fields.serviceScale; },
            [](Inspection& in, int index) { in.fields.serviceScale = static_cast<ServiceScale>(index); }));
}

void ViewPanel::addPeopleControls() {
    addHeading(*form_, "People");
    const Test shown = [](In in) { return in.people; };
    form_->addRow(check("Show people", "To scale, at the time of the timeline", shown,
                        [](Inspection& in, bool on) { in.people = on; }));
    QStringList colourings;
    for (const std::string& name : colouringNames()) colourings << captionOf(name);
    addField(
        *form_, "Colour by",
        choice(
            colourings, [](In in) { return in.view.colouring; },
            [](Inspection& in, int index) { in.view.colouring = static_cast<Colouring>(index); }, shown));
    form_->addRow(check(
        "Trails", QString("The last %1 s of each person's way").arg(detail::kTrailSeconds),
        [](In in) { return in.view.trails; }, [](Inspection& in, bool on) { in.view.trails = on; }, shown));
    form_->addRow(check(
        "Smoke", "A veil that darkens with the extinction, at the time of the timeline",
        [](In in) { return in.view.smoke; }, [](Inspection& in, bool on) { in.view.smoke = on; },
        [this](In in) { return in.people && results_.hasSmoke(); }));
    form_->addRow(check(
        "Queues", "How many wait at each door, exit, stair and lift in a replay",
        [](In in) { return in.view.queues; }, [](Inspection& in, bool on) { in.view.queues = on; }));
}

}  // namespace throng::gui
