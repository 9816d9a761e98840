"""Find the best of 20 prompts over a set of cases, with a local language model as the judge.

pip install torch transformers
python examples/llm_judge.py [MODEL]

A prompt should make the model answer a customer's message helpfully. For each question, the model
writes a reply to one message under two prompts, and then says which reply is better.

MODEL is a sequence-to-sequence model's name on Hugging Face, or a folder. Answers are kept in a
file that is named after it, so a second run pays for none of them again.
"""

import sys
from functools import cache
from pathlib import Path

from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

import parwis

ROLES = [
    "",
    "You work at a bakery's help desk. ",
    "You are a kind shop owner. ",
    "You are in a hurry. ",
]
TASKS = [
    "Reply to this customer:",
    "Write a polite reply that offers to help:",
    "Apologise, and say what you will do about this:",
    "Summarise this message:",
    "Answer in one word:",
]
PROMPTS = [role + task for role in ROLES for task in TASKS]
MESSAGES = [
    "My birthday cake arrived a day late.",
    "I was charged twice for one loaf.",
    "Do any of your rolls contain nuts? My son is allergic.",
    "The croissants were burnt this morning.",
    "I left my umbrella in your shop.",
    "Your website will not let me order.",
    "I asked for rye bread and got white.",
    "Nobody answered the phone all day.",
    "Can I change my order for Saturday?",
    "The box was crushed, and so were the tarts.",
]
QUESTION = """A customer wrote: {}
Reply 1: {}
Reply 2: {}
Which reply is more helpful to the customer? Answer 1 or 2."""


def main(name: str = "google/flan-t5-base") -> None:
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSeq2SeqLM.from_pretrained(name).eval()

    @cache
    def complete(text: str) -> str:
        tokens = model.generate(**tokenizer(text, return_tensors="pt"), max_new_tokens=24)
        return str(tokenizer.decode(tokens[0], skip_special_tokens=True))

    def compare(a: str, b: str, message: str) -> object:
        first, second = complete(f"{a} {message}"), complete(f"{b} {message}")
        if first == second:
            return parwis.TIE
        verdict = complete(QUESTION.format(message, first, second))
        return {"1": a, "2": b}.get(verdict.removeprefix("Reply ")[:1], parwis.SKIP)

    result = parwis.find_winner(
        PROMPTS,
        compare,
        budget=200,
        cases=MESSAGES,
        both_orders=True,  # small models favour one side strongly
        seed=0,
        path=f"prompts-{Path(name).name}.parwis",
    )
    print(result)
    print(result.standing[["p_best", "wins", "comparisons"]].round(2).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
