/* Finding, by their names, where the fields of Python's classes of results are stored. */
#include "native.h"

#include <structmember.h>

static bool find_slot(PyTypeObject *type, const char *name, Py_ssize_t *offset) {
    PyObject *slot = PyObject_GetAttrString((PyObject *)type, name);
    if (!slot)
        return false;
    const bool is_slot =
        Py_IS_TYPE(slot, &PyMemberDescr_Type) && PyType_IsSubtype(type, PyDescr_TYPE(slot));
    if (is_slot)
        *offset = ((PyMemberDescrObject *)slot)->d_member->offset;
    else
        PyErr_Format(PyExc_TypeError, "%s.%s is no stored field", type->tp_name, name);
    Py_DECREF(slot);
    return is_slot;
}

/* Says whether every optional field, in a dict of their defaults, starts as None. */
static bool find_default_slots(ResultType *kind, PyObject *defaults) {
    if (!PyDict_Check(defaults) || PyDict_Size(defaults) > MAX_DEFAULTS)
        return false;
    kind->default_count = 0;
    Py_ssize_t position = 0;
    PyObject *name, *value;
    while (PyDict_Next(defaults, &position, &name, &value)) {
        const char *text = PyUnicode_AsUTF8(name);
        Py_ssize_t *offset = &kind->defaults[kind->default_count++];
        if (!text || value != Py_None || !find_slot(kind->type, text, offset))
            return false;
    }
    return true;
}

/* Finds the optional fields of a class. `given_count` is how many fields results.c sets, and a
 * class that requires any other number is refused. */
static bool find_defaults(ResultType *kind, Py_ssize_t given_count) {
    PyObject *required = PyObject_GetAttrString((PyObject *)kind->type, "_required");
    if (!required)
        return false;
    const Py_ssize_t required_count = PyObject_Size(required);
    Py_DECREF(required);
    if (required_count < 0)
        return false;

    PyObject *defaults = PyObject_GetAttrString((PyObject *)kind->type, "_defaults");
    if (!defaults)
        return false;
    const bool fits = required_count == given_count && find_default_slots(kind, defaults);
    Py_DECREF(defaults);
    if (!fits && !PyErr_Occurred())
        PyErr_Format(PyExc_TypeError,
                     "results.c does not set every field of %s: make the new one lazy, or give it "
                     "the default None",
                     kind->type->tp_name);
    return fits;
}

static bool find_hand_slots(HandSlots *hand) {
    PyTypeObject *type = hand->kind.type;
    return find_slot(type, "strength", &hand->strength) &&
           find_slot(type, "category", &hand->category) &&
           find_slot(type, "_ranking", &hand->ranking) &&
           find_slot(type, "_describer", &hand->describer) &&
           find_slot(type, "_held", &hand->held) && find_slot(type, "_board", &hand->board) &&
           find_defaults(&hand->kind, 6);
}

static bool find_showdown_slots(ShowdownSlots *showdown) {
    PyTypeObject *type = showdown->kind.type;
    return find_slot(type, "winners", &showdown->winners) &&
           find_slot(type, "_referee", &showdown->referee) &&
           find_slot(type, "_packed_seats", &showdown->packed_seats) &&
           find_defaults(&showdown->kind, 3);
}

static bool find_equity_slots(EquitySlots *equity) {
    PyTypeObject *type = equity->kind.type;
    return find_slot(type, "shares", &equity->shares) && find_slot(type, "wins", &equity->wins) &&
           find_slot(type, "ties", &equity->ties) && find_slot(type, "errors", &equity->errors) &&
           find_slot(type, "deals", &equity->deals) && find_slot(type, "exact", &equity->exact) &&
           find_defaults(&equity->kind, 6);
}

static bool read_results(Results *results, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"hand_type", "showdown_type", "equity_type",          "referee",
                            "describer", "ranking",       "category_by_strength", "dealt_sizes",
                            NULL};
    if (!PyArg_ParseTupleAndKeywords(
            arguments, keywords, "O!O!O!OOOO!i", names, &PyType_Type, &results->hand.kind.type,
            &PyType_Type, &results->showdown.kind.type, &PyType_Type, &results->equity.kind.type,
            &results->referee, &results->describer, &results->ranking, &PyTuple_Type,
            &results->category_by_strength, &results->dealt_sizes))
        return false;
    return find_hand_slots(&results->hand) && find_showdown_slots(&results->showdown) &&
           find_equity_slots(&results->equity);
}

/* Unlike the other loaders, this does its reading before it takes the lock. Making a tuple can run
 * the garbage collector, and so let another thread in. */
PyObject *load_results(PyObject *self, PyObject *arguments, PyObject *keywords) {
    Ranker *ranker = (Ranker *)self;
    Results results;
    if (!loaded_game(self) || !read_results(&results, arguments, keywords))
        return NULL;
    PyObject *objects = PyTuple_Pack(7, results.hand.kind.type, results.showdown.kind.type,
                                     results.equity.kind.type, results.referee, results.describer,
                                     results.ranking, results.category_by_strength);
    if (!objects)
        return NULL;

    lock_setup();
    if (!ranker->has_results) {
        ranker->results = results;
        ranker->base.kept_alive = Py_NewRef(objects);
        publish(&ranker->has_results);
    }
    unlock_setup();
    Py_DECREF(objects);
    Py_RETURN_NONE;
}
