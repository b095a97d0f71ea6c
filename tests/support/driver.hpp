#pragma once

#include <QTemporaryDir>
#include <QTest>
#include <functional>

#include "ui/window/main_window.hpp"

namespace throng::test {

/// Makes the application, with settings and work folders of its own, and returns what `body` returns.
int withApplication(int argc, char** argv, const std::function<int()>& body);

/// Tells when no job runs, none has a result on its way, and nothing waits to be painted.
class Lull : public QObject {
public:
    Lull();

    /// Ask once for each round of events.
    bool hasCome();

private:
    bool eventFilter(QObject* receiver, QEvent* event) override;

    int quietRounds_ = 0;
};

/// Works the real window by mouse and key events. It throws where a user would be stuck.
class Driver {
public:
    /// Opens the window as the program does, and waits for it to settle.
    explicit Driver(const QString& file = {});
    ~Driver();

    gui::MainWindow& window() { return window_; }
    gui::Workspace& workspace() { return window_.workspace(); }
    gui::PlanView& view() { return *window_.findChild<gui::PlanView*>(); }
    const Scenario& scenario() { return workspace().document.scenario(); }

    /// The visible widget with this accessible name, in the dialog on top if there is one. Panels come
    /// forward.
    template <typename Widget>
    Widget& find(const QString& name) {
        return static_cast<Widget&>(find(name, Widget::staticMetaObject));
    }

    /// A menu's command, which must be enabled.
    void choose(const QString& command);
    void press(const QString& keys);
    void type(const QString& text);

    // On the plan, in metres.
    void point(const Point& at);
    void click(const Point& at, Qt::KeyboardModifiers keys = {});
    void doubleClick(const Point& at);
    void hold(const Point& from, const Point& to, Qt::KeyboardModifiers keys = {});
    void drag(const Point& from, const Point& to, Qt::KeyboardModifiers keys = {});
    void letGo(const Point& at, Qt::KeyboardModifiers keys = {});

    /// At a share of the widget's width.
    void click(QWidget& widget, double share = 0.5);
    void enter(const QString& field, const QString& text);
    void select(const QString& field, const QString& entry);

    /// Has `answer` work the next modal dialog.
    static void expectDialog(const std::function<void(QWidget&)>& answer);
    static void expectMessage(const QString& part, const QString& button);
    static void expectFileDialog(const QString& file);

    /// Whether every expected dialog has come, and was as expected.
    static bool dialogsDone();

    static void waitFor(const std::function<bool()>& condition, const char* what);

    /// Until the checks, the run and the analysis are done, and their result is painted.
    void settle();

    /// At full speed, to the end.
    void run();

    /// On the screen, as 0xRRGGBB.
    QRgb colourAt(const Point& at);

private:
    QWidget& find(const QString& name, const QMetaObject& type);
    QPoint inWindow(const Point& at);
    void activate();

    gui::MainWindow window_;
};

}  // namespace throng::test

#define WINDOW_TEST_MAIN(Test)                                  \
    int main(int argc, char** argv) {                           \
        return throng::test::withApplication(argc, argv, [&] {  \
            Test test; /* NOLINT(bugprone-macro-parentheses) */ \
            return QTest::qExec(&test, argc, argv);             \
        });                                                     \
    }
