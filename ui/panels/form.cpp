#include "ui/panels/form.hpp"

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

QString stepText(const QString& label) {
    return "Change " + label.toLower();
}

}  // namespace

Form::Form(Document& document) : document_(document), layout_(makeFormLayout(*this)) {}

void Form::onRefresh(std::function<void(const Scenario&)> show) {
    show(document_.scenario());
    refreshers_.push_back(std::move(show));
}

void Form::refresh() {
    for (const auto& show : refreshers_) show(document_.scenario());
}

void Form::retire() {
    retired_ = true;
    hide();
    deleteLater();
}

void Form::edit(const QString& label, const Document::Change& change, const void* series) {
    if (!retired_) document_.edit(stepText(label), change, series);
    if (!retired_) refresh();  // also where the edit was refused or changed nothing
}

void Form::heading(const QString& text) {
    addHeading(*layout_, text);
}

void Form::note(const std::function<QString(const Scenario&)>& text) {
    QLabel* label = makeNote();
    label->setForegroundRole(QPalette::PlaceholderText);
    layout_->addRow(label);
    onRefresh([=](const Scenario& scenario) { label->setText(text(scenario)); });
}

void Form::text(const QString& label, const Binding<std::string>& binding) {
    auto* line = new QLineEdit;
    addField(*layout_, label, line);
    connect(line, &QLineEdit::editingFinished, this, [=, this] {
        if (!line->isModified()) return;
        line->setModified(false);
        edit(label, [&](Scenario& scenario) { binding.set(scenario, line->text().trimmed().toStdString()); });
    });
    onRefresh([=](const Scenario& scenario) {
        if (const QString text = qt(binding.get(scenario)); text != line->text()) line->setText(text);
    });
}

NumberBox* Form::makeNumber(const QString& label, const detail::Range& range, double step,
                            const Binding<double>& binding) {
    auto* box = new NumberBox(range, step, step >= 1 && *range.unit == '\0' ? 0 : 4);
    box->setAccessibleName(label);
    connect(box, &NumberBox::valueChanged, this, [=, this](double value) {
        edit(label, [&](Scenario& scenario) { binding.set(scenario, value); }, box);
    });
    onRefresh([=](const Scenario& scenario) { box->display(binding.get(scenario)); });
    return box;
}

void Form::number(const QString& label, const detail::Range& range, double step,
                  const Binding<double>& binding, const QString& tip) {
    addField(*layout_, label, makeNumber(label, range, step, binding), tip);
}

void Form::numberOrNone(const QString& label, const detail::Range& range, double step,
                        const Binding<double>& binding, const QString& none, const QString& tip) {
    NumberBox* box = makeNumber(label, range, step, binding);
    box->setSpecialValueText(none);
    addField(*layout_, label, box, tip);
}

void Form::slider(const QString& label, const detail::Range& range, const detail::Range& usual, double step,
                  const Binding<double>& binding, const QString& tip) {
    const auto notchOf = [step](double value) {
        return static_cast<int>(std::lround(std::clamp(value / step, -1e9, 1e9)));
    };
    auto* slider = new Slider;
    slider->setOrientation(Qt::Horizontal);
    slider->setAccessibleName(label);
    slider->setRange(notchOf(usual.min), notchOf(usual.max));
    connect(slider, &QSlider::valueChanged, this, [=, this](int notch) {
        const auto change = [&](Scenario& scenario) { binding.set(scenario, tidied(notch * step)); };
        if (!slider->isSliderDown()) {
            edit(label, change, slider);
        } else if (!retired_) {
            document_.preview(change);
        }
    });
    connect(slider, &QSlider::sliderReleased, this, [=, this] { document_.commit(stepText(label)); });
    onRefresh([=](const Scenario& scenario) {
        const QSignalBlocker quiet(slider);
        if (!slider->isSliderDown()) slider->setValue(notchOf(binding.get(scenario)));
    });

    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(slider, 1);
    layout->addWidget(makeNumber(label, range, step, binding));
    addField(*layout_, label, row, tip);
}

void Form::choice(const QString& label, const QStringList& entries, const Binding<int>& binding,
                  const QString& tip) {
    QComboBox* box = makeChoice(entries);
    addField(*layout_, label, box, tip);
    connect(box, &QComboBox::activated, this, [=, this](int index) {
        if (!retired_ && index != binding.get(document_.scenario()))
            edit(label, [&](Scenario& scenario) { binding.set(scenario, index); });
    });
    onRefresh([=](const Scenario& scenario) { box->setCurrentIndex(binding.get(scenario)); });
}

void Form::ticks(const QString& label, const std::vector<std::string>& names,
                 const Binding<std::vector<std::string>>& binding, const QString& tip) {
    constexpr int kMostRows = 6;
    auto* list = new QListWidget;
    for (const std::string& name : names) list->addItem(qt(name));
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    onRefresh([=](const Scenario& scenario) {
        const QSignalBlocker quiet(list);
        const std::vector<std::string> ticked = binding.get(scenario);
        for (int row = 0; row < list->count(); ++row)
            list->item(row)->setCheckState(std::ranges::count(ticked, names[row]) > 0 ? Qt::Checked
                                                                                      : Qt::Unchecked);
    });
    list->setFixedHeight(std::clamp(list->count(), 1, kMostRows) *
                             std::max(list->sizeHintForRow(0), fontMetrics().height()) +
                         6);
    addField(*layout_, label, list, tip);
    connect(list, &QListWidget::itemChanged, this, [=, this] {
        std::vector<std::string> ticked;
        for (int row = 0; row < list->count(); ++row) {
            if (list->item(row)->checkState() == Qt::Checked) ticked.push_back(names[row]);
        }
        edit(label, [&](Scenario& scenario) { binding.set(scenario, ticked); });
    });
}

}  // namespace throng::gui
