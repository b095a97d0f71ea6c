#include "ui/panels/controls.hpp"

#include <QApplication>
#include <QLineEdit>
#include <QProxyStyle>
#include <QScrollArea>
#include <QWheelEvent>
#include <algorithm>
#include <cmath>

namespace throng::gui {
namespace {

/// Scrolling a panel must not change the choice that passes under the pointer.
class Choice : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

}  // namespace

QString captionOf(const std::string& name) {
    const QString text = qt(name).replace('_', ' ');
    return text.left(1).toUpper() + text.mid(1);
}

NumberBox::NumberBox(const detail::Range& range, double step, int decimals) : range_(range) {
    QLocale plain = QLocale::c();
    plain.setNumberOptions(QLocale::RejectGroupSeparator | QLocale::OmitGroupSeparator);
    setLocale(plain);
    setDecimals(decimals);
    setRange(range.min, range.max);
    setSingleStep(step);
    setSuffix(*range.unit == '\0' ? QString() : QString(" ") + range.unit);
    setKeyboardTracking(false);
    setCorrectionMode(CorrectToPreviousValue);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void NumberBox::display(double value) {
    const QSignalBlocker quiet(this);
    if (!mixed_ && value == this->value()) return;  // leaves what is being typed alone
    if (mixed_) setSpecialValueText(mixed_->lowestText);
    mixed_.reset();
    setRange(std::min(range_.min, value), std::max(range_.max, value));
    setValue(value);
}

void NumberBox::displayAll(const std::vector<double>& values) {
    const double digit = std::pow(10.0, -decimals());
    const auto [least, greatest] = std::ranges::minmax(values);
    if (greatest - least < digit / 2) {
        display(values.front());
        return;
    }
    const QSignalBlocker quiet(this);
    const bool showsMixed = mixed_ && value() == minimum();
    mixed_ = Mixed{values.front(), mixed_ ? mixed_->lowestText : specialValueText()};
    if (showsMixed) return;
    // Just below the range, so that any value that is typed is a change.
    setRange(range_.min - digit, range_.max);
    setSpecialValueText(kMixed);
    setValue(minimum());
}

void NumberBox::stepBy(int steps) {
    if (mixed_) display(mixed_->first);
    QDoubleSpinBox::stepBy(steps);
}

QAbstractSpinBox::StepEnabled NumberBox::stepEnabled() const {
    return mixed_ ? StepUpEnabled | StepDownEnabled : QDoubleSpinBox::stepEnabled();
}

QString NumberBox::textFromValue(double value) const {
    return QString::number(value, 'f', QLocale::FloatingPointShortest);
}

QValidator::State NumberBox::validate(QString& text, int& position) const {
    // In a head count, a comma or point can only part thousands.
    if (decimals() > 0) text.replace(',', '.');
    return QDoubleSpinBox::validate(text, position);
}

void NumberBox::wheelEvent(QWheelEvent* event) {
    event->ignore();
    if (hasFocus()) QDoubleSpinBox::wheelEvent(event);
}

QSize NumberBox::minimumSizeHint() const {
    return {fontMetrics().horizontalAdvance("000.00 m") + 28, QDoubleSpinBox::minimumSizeHint().height()};
}

QComboBox* makeChoice(const QStringList& entries) {
    auto* choice = new Choice;
    choice->addItems(entries);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice->setMinimumContentsLength(6);
    choice->setMaxVisibleItems(20);
    return choice;
}

QComboBox* makeSpeedChoice(const std::vector<double>& speeds, double chosen) {
    auto* choice = new QComboBox;
    for (const double speed : speeds)
        choice->addItem(speed > 0 ? QString("%1×").arg(speed) : "Fastest", speed);
    choice->setCurrentIndex(choice->findData(chosen));
    return choice;
}

void jumpToClicks(QSlider& slider) {
    class JumpingStyle : public QProxyStyle {
    public:
        int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                      QStyleHintReturn* data) const override {
            return hint == SH_Slider_AbsoluteSetButtons ? int{Qt::LeftButton}
                                                        : QProxyStyle::styleHint(hint, option, widget, data);
        }
    };
    auto* style = new JumpingStyle;
    style->setParent(&slider);
    slider.setStyle(style);
}

QLabel* makeNote(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

QFormLayout* makeFormLayout(QWidget& owner) {
    auto* form = new QFormLayout(&owner);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->setVerticalSpacing(5);
    return form;
}

void addHeading(QFormLayout& form, const QString& text) {
    QLabel* label = makeNote(text);
    QFont bold = label->font();
    bold.setBold(true);
    label->setFont(bold);
    label->setContentsMargins(0, form.rowCount() > 0 ? 8 : 0, 0, 0);
    form.addRow(label);
}

void addField(QFormLayout& form, const QString& label, QWidget* field, const QString& tip) {
    field->setAccessibleName(label);
    field->setToolTip(tip);
    form.addRow(QString(label).replace("&", "&&"), field);
    if (auto* caption = qobject_cast<QLabel*>(form.labelForField(field))) {
        caption->setTextFormat(Qt::PlainText);  // it may hold users' names
        caption->setToolTip(tip);
    }
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

void finishTyping() {
    QWidget* field = QApplication::focusWidget();
    if (qobject_cast<QAbstractSpinBox*>(field) != nullptr || qobject_cast<QLineEdit*>(field) != nullptr)
        field->clearFocus();
}

}  // namespace throng::gui
