#pragma once

#include <QWidget>

#include "ui/panels/form.hpp"

namespace throng::gui {

/// Shows a form's values, as mixed where its parts differ, and makes each change one undo step.
class FormView : public QWidget {
public:
    FormView(Document& document, Form form);

    void refresh();

    /// From here on its fields edit nothing: the items that they stood for may be gone.
    void retire();

private:
    void addNote(const FormField& field);
    void addText(const FormField& field);
    NumberBox* makeNumber(const FormField& field);
    void addSlider(const FormField& field);
    void addChoice(const FormField& field);
    void addTicks(const FormField& field);
    void edit(const FormField& field, const Document::Change& change, const void* series = nullptr);

    Document& document_;
    const Form form_;
    QFormLayout* layout_;
    std::vector<std::function<void(const Scenario&)>> refreshers_;
    bool retired_ = false;
};

}  // namespace throng::gui
