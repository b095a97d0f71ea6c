#include "tests/support/driver.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <deque>

namespace throng::test {
namespace {

struct Dialogs {
    std::deque<std::function<void(QWidget&)>> expected;
    QList<QWidget*> inWork;
    bool surprised = false;
};

Dialogs& dialogs() {
    static Dialogs state;
    return state;
}

void surprise(QWidget& dialog) {
    const auto* box = qobject_cast<QMessageBox*>(&dialog);
    qWarning() << "not the expected dialog:" << dialog.windowTitle() << (box != nullptr ? box->text() : "");
    dialogs().surprised = true;
    static_cast<QDialog&>(dialog).reject();
}

void answerDialog() {
    Dialogs& state = dialogs();
    QWidget* dialog = QApplication::activeModalWidget();
    if (dialog == nullptr || state.inWork.contains(dialog)) return;
    std::function answer = surprise;
    if (!state.expected.empty()) {
        answer = state.expected.front();
        state.expected.pop_front();
    }
    state.inWork << dialog;
    // Apart from the timer that calls this, which must go on while the answer waits for another dialog.
    QTimer::singleShot(0, dialog, [&state, dialog, answer] {
        answer(*dialog);
        state.inWork.removeAll(dialog);
    });
}

QWidget& focused() {
    return QApplication::focusWidget() != nullptr ? *QApplication::focusWidget()
                                                  : *QApplication::activeWindow();
}

}  // namespace

int withApplication(int argc, char** argv, const std::function<int()>& body) {
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) qputenv(variable, home.path().toUtf8());
    gui::prepareApplication();
    const QApplication application(argc, argv);
    QApplication::setQuitOnLastWindowClosed(false);
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, answerDialog);
    watch.start(20);
    const int status = body();
    return gui::Worker::waitForAll(60'000) ? status : 1;
}

Lull::Lull() {
    QCoreApplication::instance()->installEventFilter(this);
}

bool Lull::hasCome() {
    quietRounds_ = gui::Worker::waitForAll(0) ? quietRounds_ + 1 : 0;
    return quietRounds_ > 3;
}

bool Lull::eventFilter(QObject* /*receiver*/, QEvent* event) {
    if (event->type() == QEvent::MetaCall || event->type() == QEvent::UpdateRequest) quietRounds_ = 0;
    return false;
}

Driver::Driver(const QString& file) {
    window_.start(file);
    if (!QTest::qWaitForWindowExposed(&window_)) throw std::runtime_error("the window does not show");
    if (!file.isEmpty())
        waitFor([&] { return window_.statusBar()->currentMessage().isEmpty(); }, "the file to open");
    settle();
}

Driver::~Driver() {
    dialogs() = {};
}

QWidget& Driver::find(const QString& name, const QMetaObject& type) {
    QCoreApplication::processEvents();
    const QWidget* top =
        QApplication::activeModalWidget() != nullptr ? QApplication::activeModalWidget() : &window_;
    for (QWidget* widget : top->findChildren<QWidget*>()) {
        if (widget->accessibleName() != name || !widget->metaObject()->inherits(&type) ||
            !widget->isVisibleTo(top))
            continue;
        for (QWidget* parent = widget; parent != nullptr; parent = parent->parentWidget()) {
            if (qobject_cast<QDockWidget*>(parent) != nullptr) parent->raise();
        }
        QCoreApplication::processEvents();
        return *widget;
    }
    throw std::runtime_error("nothing on show is named " + name.toStdString());
}

/// Without a window manager, nobody else hands the focus on.
void Driver::activate() {
    QWidget* top =
        QApplication::activeModalWidget() != nullptr ? QApplication::activeModalWidget() : &window_;
    top->activateWindow();
    waitFor([&] { return QApplication::activeWindow() == top; }, "the focus");
}

void Driver::choose(const QString& command) {
    auto* action = window_.findChild<QAction*>(command);
    if (action == nullptr || !action->isEnabled())
        throw std::runtime_error("cannot choose " + command.toStdString());
    action->trigger();
}

void Driver::press(const QString& keys) {
    activate();
    QTest::keySequence(&focused(), QKeySequence(keys));
}

void Driver::type(const QString& text) {
    activate();
    for (const QChar letter : text) QTest::keyClicks(&focused(), letter);
    press("Return");
}

QPoint Driver::inWindow(const Point& at) {
    return view().mapTo(&window_, view().toWidget(at).toPoint());
}

void Driver::point(const Point& at) {
    QTest::mouseMove(window_.windowHandle(), inWindow(at));
}

void Driver::click(const Point& at, Qt::KeyboardModifiers keys) {
    activate();
    point(at);
    QTest::mouseClick(window_.windowHandle(), Qt::LeftButton, keys, inWindow(at));
}

void Driver::doubleClick(const Point& at) {
    QTest::mouseDClick(window_.windowHandle(), Qt::LeftButton, {}, inWindow(at));
}

void Driver::hold(const Point& from, const Point& to, Qt::KeyboardModifiers keys) {
    activate();
    point(from);
    QTest::mousePress(window_.windowHandle(), Qt::LeftButton, keys, inWindow(from));
    point((from + to) / 2);
    point(to);
}

void Driver::letGo(const Point& at, Qt::KeyboardModifiers keys) {
    QTest::mouseRelease(window_.windowHandle(), Qt::LeftButton, keys, inWindow(at));
    settle();
}

void Driver::drag(const Point& from, const Point& to, Qt::KeyboardModifiers keys) {
    hold(from, to, keys);
    letGo(to, keys);
}

void Driver::click(QWidget& widget, double share) {
    activate();
    const QPoint at(static_cast<int>(widget.width() * share), widget.height() / 2);
    QTest::mouseClick(widget.window()->windowHandle(), Qt::LeftButton, {}, widget.mapTo(widget.window(), at));
}

void Driver::enter(const QString& field, const QString& text) {
    activate();
    auto* widget = &find<QWidget>(field);
    if (auto* inner = widget->findChild<QAbstractSpinBox*>()) widget = inner;
    widget->setFocus();
    press("Ctrl+A");
    type(text);
}

void Driver::select(const QString& field, const QString& entry) {
    const QPointer box = &find<QComboBox>(field);
    const int index = box->findText(entry, Qt::MatchStartsWith);
    if (index < 0) throw std::runtime_error("there is no entry " + entry.toStdString());
    activate();
    box->setFocus();
    box->setCurrentIndex(index > 0 ? index - 1 : 1);
    QTest::keyClick(box, index > 0 ? Qt::Key_Down : Qt::Key_Up);
}

void Driver::expectDialog(const std::function<void(QWidget&)>& answer) {
    dialogs().expected.push_back(answer);
}

void Driver::expectMessage(const QString& part, const QString& button) {
    expectDialog([=](QWidget& dialog) {
        const auto* box = qobject_cast<QMessageBox*>(&dialog);
        for (QAbstractButton* candidate :
             box != nullptr && box->text().contains(part) ? box->buttons() : QList<QAbstractButton*>()) {
            if (!candidate->text().remove('&').contains(button)) continue;
            QTest::mouseClick(candidate, Qt::LeftButton);
            return;
        }
        surprise(dialog);
    });
}

void Driver::expectFileDialog(const QString& file) {
    expectDialog([file](QWidget& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        if (name == nullptr) {
            surprise(dialog);
            return;
        }
        name->setText(file);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

bool Driver::dialogsDone() {
    const bool allCame = QTest::qWaitFor(
        [] { return dialogs().expected.empty() && QApplication::activeModalWidget() == nullptr; }, 60'000);
    return allCame && !dialogs().surprised;
}

void Driver::waitFor(const std::function<bool()>& condition, const char* what) {
    if (!QTest::qWaitFor(condition, 120'000))
        throw std::runtime_error(std::string("waited in vain for ") + what);
}

void Driver::settle() {
    Lull lull;
    waitFor([&] { return lull.hasCome(); }, "the jobs to end");
}

void Driver::run() {
    select("Run speed", "Fastest");
    press("F5");
    settle();
}

QRgb Driver::colourAt(const Point& at) {
    const QImage screen = window_.screen()->grabWindow(window_.winId()).toImage();
    return screen.pixel(inWindow(at) * window_.devicePixelRatio()) & 0xffffffU;
}

}  // namespace throng::test
