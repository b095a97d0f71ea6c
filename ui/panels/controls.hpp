#pragma once

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QSlider>
#include <optional>
#include <string>
#include <vector>

#include "core/scenario/limits.hpp"

// Widgets as all panels want them.

namespace throng::gui {

inline QString qt(const std::string& text) {
    return QString::fromStdString(text);
}

/// A tooltip that shows users' text as it is.
inline QString plainTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped() + "</qt>";
}

/// "time_gap" becomes "Time gap".
QString captionOf(const std::string& name);

/// What a field shows for several parts that differ.
inline constexpr const char* kMixed = "mixed";

/// Shows its unit, takes a decimal point or comma, and gives a typed value only once it is whole.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox(const detail::Range& range, double step, int decimals = 4);

    /// Without a signal. A value that is out of range shows as it is.
    void display(double value);

    /// The same for one or more values, which show as mixed if they differ. Steps then start from the first.
    void displayAll(const std::vector<double>& values);

    void stepBy(int steps) override;

protected:
    [[nodiscard]] QString textFromValue(double value) const override;
    QValidator::State validate(QString& text, int& position) const override;
    [[nodiscard]] StepEnabled stepEnabled() const override;
    void wheelEvent(QWheelEvent* event) override;
    [[nodiscard]] QSize minimumSizeHint() const override;
    [[nodiscard]] QSize sizeHint() const override { return minimumSizeHint(); }

private:
    struct Mixed {
        double first = 0;
        QString lowestText;  ///< the word for the lowest value, whose place "mixed" has taken
    };

    detail::Range range_;
    std::optional<Mixed> mixed_;
};

/// As narrow as its panel needs, whatever its entries are.
QComboBox* makeChoice(const QStringList& entries);

/// Entries such as "2×" with the factor as their data; 0 is "Fastest".
QComboBox* makeSpeedChoice(const std::vector<double>& speeds, double chosen);

/// A click beside its handle moves it there, and not by a page.
void jumpToClicks(QSlider& slider);

/// A click beside its handle moves it there, and not by a page.
void jumpToClicks(QSlider& slider);

/// Wraps, and never takes its text for HTML.
QLabel* makeNote(const QString& text = {});

QFormLayout* makeFormLayout(QWidget& owner);
void addHeading(QFormLayout& form, const QString& text);

/// Names the field for screen readers and tests.
void addField(QFormLayout& form, const QString& label, QWidget* field, const QString& tip = {});

/// Scrolls up and down only.
QWidget* scrolling(QWidget* content);

/// Applies what is typed in the field that has the focus. Shortcuts and toolbar buttons do not take it away.
void finishTyping();

}  // namespace throng::gui
