#include "ui/panels/form_view.hpp"

#include <QLineEdit>
#include <QListWidget>
#include <QSlider>
#include <QWheelEvent>
#include <algorithm>
#include <cmath>

#include "ui/document/edits.hpp"

namespace throng::gui {
namespace {

class Slider : public QSlider {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QString stepText(const FormField& field) {
    return "Change " + field.label.toLower();
}

/// Nothing if they differ.
std::optional<std::string> commonText(const FormField& field, const Scenario& scenario) {
    const std::string first = field.texts.front().get(scenario);
    const auto agrees = [&](const Binding<std::string>& binding) { return binding.get(scenario) == first; };
    return std::ranges::all_of(field.texts, agrees) ? std::optional(first) : std::nullopt;
}

/// Those that have the value already are left alone, since setting it may reset others.
template <typename Value>
Document::Change settingAll(const std::vector<Binding<Value>>& bindings, const Value& value) {
    return [&bindings, value](Scenario& scenario) {
        for (const Binding<Value>& binding : bindings) {
            if (binding.get(scenario) != value) binding.set(scenario, value);
        }
    };
}

Qt::CheckState tickOf(const FormField& field, const Scenario& scenario, const std::string& name) {
    const auto ticked = std::ranges::count_if(
        field.lists, [&](const auto& list) { return std::ranges::count(list.get(scenario), name) > 0; });
    if (ticked == 0) return Qt::Unchecked;
    return ticked == std::ssize(field.lists) ? Qt::Checked : Qt::PartiallyChecked;
}

void setTick(const FormField& field, Scenario& scenario, const std::string& name, bool ticked) {
    for (const auto& list : field.lists) {
        std::vector<std::string> names = list.get(scenario);
        if ((std::ranges::count(names, name) > 0) == ticked) continue;
        std::erase(names, name);
        if (ticked) names.push_back(name);
        std::ranges::stable_sort(names, {},
                                 [&](const std::string& one) { return field.entries.indexOf(qt(one)); });
        list.set(scenario, names);
    }
}

}  // namespace

FormView::FormView(Document& document, Form form)
    : document_(document), form_(std::move(form)), layout_(makeFormLayout(*this)) {
    for (const FormField& field : form_.fields()) {
        switch (field.type) {
        case FormField::Type::Heading:
            addHeading(*layout_, field.label);
            break;
        case FormField::Type::Note:
            addNote(field);
            break;
        case FormField::Type::Text:
            addText(field);
            break;
        case FormField::Type::Number:
            addField(*layout_, field.label, makeNumber(field), field.tip);
            break;
        case FormField::Type::Slider:
            addSlider(field);
            break;
        case FormField::Type::Choice:
            addChoice(field);
            break;
        case FormField::Type::Ticks:
            addTicks(field);
            break;
        }
    }
    refresh();
}

void FormView::refresh() {
    for (const auto& show : refreshers_) show(document_.scenario());
}

void FormView::retire() {
    retired_ = true;
    hide();
    deleteLater();
}

void FormView::edit(const FormField& field, const Document::Change& change, const void* series) {
    if (!retired_) document_.edit(stepText(field), change, series);
    if (!retired_) refresh();  // also where the edit was refused or changed nothing
}

void FormView::addNote(const FormField& field) {
    QLabel* label = makeNote();
    label->setForegroundRole(QPalette::PlaceholderText);
    layout_->addRow(label);
    refreshers_.emplace_back(
        [label, &field](const Scenario& scenario) { label->setText(field.note(scenario)); });
}

void FormView::addText(const FormField& field) {
    auto* line = new QLineEdit;
    addField(*layout_, field.label, line);
    connect(line, &QLineEdit::editingFinished, this, [this, line, &field] {
        if (!line->isModified()) return;
        line->setModified(false);
        edit(field, settingAll(field.texts, line->text().trimmed().toStdString()));
    });
    refreshers_.emplace_back([line, &field](const Scenario& scenario) {
        const std::optional<std::string> common = commonText(field, scenario);
        line->setPlaceholderText(common ? "" : kMixed);
        if (const QString text = qt(common.value_or("")); text != line->text()) line->setText(text);
    });
}

NumberBox* FormView::makeNumber(const FormField& field) {
    auto* box = new NumberBox(field.range, field.step, field.step >= 1 && *field.range.unit == '\0' ? 0 : 4);
    box->setAccessibleName(field.label);
    box->setSpecialValueText(field.none);
    connect(box, &NumberBox::valueChanged, this,
            [this, box, &field](double value) { edit(field, settingAll(field.numbers, value), box); });
    refreshers_.emplace_back([box, &field](const Scenario& scenario) {
        std::vector<double> values;
        values.reserve(field.numbers.size());
        for (const Binding<double>& binding : field.numbers) values.push_back(binding.get(scenario));
        box->displayAll(values);
    });
    return box;
}

void FormView::addSlider(const FormField& field) {
    const auto notchOf = [step = field.step](double value) {
        return static_cast<int>(std::lround(std::clamp(value / step, -1e9, 1e9)));
    };
    auto* slider = new Slider;
    slider->setOrientation(Qt::Horizontal);
    slider->setAccessibleName(field.label);
    slider->setRange(notchOf(field.usual.min), notchOf(field.usual.max));
    connect(slider, &QSlider::valueChanged, this, [this, slider, &field](int notch) {
        const Document::Change change = settingAll(field.numbers, tidied(notch * field.step));
        if (!slider->isSliderDown()) {
            edit(field, change, slider);
        } else if (!retired_) {
            document_.preview(change);
        }
    });
    connect(slider, &QSlider::sliderReleased, this, [this, &field] { document_.commit(stepText(field)); });
    refreshers_.emplace_back([slider, notchOf, &field](const Scenario& scenario) {
        const QSignalBlocker quiet(slider);
        if (!slider->isSliderDown()) slider->setValue(notchOf(field.numbers.front().get(scenario)));
    });

    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(slider, 1);
    layout->addWidget(makeNumber(field));
    addField(*layout_, field.label, row, field.tip);
}

void FormView::addChoice(const FormField& field) {
    QComboBox* box = makeChoice(field.entries);
    addField(*layout_, field.label, box, field.tip);
    connect(box, &QComboBox::activated, this, [this, &field](int index) {
        edit(field, settingAll(field.texts, field.entries[index].toStdString()));
    });
    refreshers_.emplace_back([box, &field](const Scenario& scenario) {
        const std::optional<std::string> common = commonText(field, scenario);
        box->setPlaceholderText(common ? "" : kMixed);
        box->setCurrentIndex(common ? static_cast<int>(field.entries.indexOf(qt(*common))) : -1);
    });
}

void FormView::addTicks(const FormField& field) {
    constexpr int kMostRows = 6;
    auto* list = new QListWidget;
    list->addItems(field.entries);
    for (int row = 0; row < list->count(); ++row) list->item(row)->setCheckState(Qt::Unchecked);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    refreshers_.emplace_back([list, &field](const Scenario& scenario) {
        const QSignalBlocker quiet(list);
        for (int row = 0; row < list->count(); ++row)
            list->item(row)->setCheckState(tickOf(field, scenario, field.entries[row].toStdString()));
    });
    list->setFixedHeight(std::clamp(list->count(), 1, kMostRows) *
                             std::max(list->sizeHintForRow(0), fontMetrics().height()) +
                         6);
    addField(*layout_, field.label, list, field.tip);
    connect(list, &QListWidget::itemChanged, this, [this, &field](const QListWidgetItem* row) {
        edit(field, [&](Scenario& scenario) {
            setTick(field, scenario, row->text().toStdString(), row->checkState() == Qt::Checked);
        });
    });
}

}  // namespace throng::gui
