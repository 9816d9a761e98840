"""Find the best of 20 prompts over a set of cases, with a local language model as the judge.

pip install torch transformers
python examples/llm_judge.py [MODEL]

A prompt should make the model answer a customer's message helpfully. For each question, the model
writes a reply to one message under two prompts, and then says which reply is better.

MODEL is a sequence-to-sequence model's name on Hugging Face, or a folder. Answers are kept in a
file that is named after it, so a second run pays for none of them again. The default model is
small enough for a laptop, and a weak judge: expect a long shortlist.
"""

import sys
from functools import cache
from pathlib import Path

import torch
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
QUESTION = """Reply 1: {}
Reply 2: {}
Which reply would make a customer who wrote "{}" happier? Answer 1 or 2."""


def main(name: str = "google/flan-t5-base") -> None:
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSeq2SeqLM.from_pretrained(name).eval().requires_grad_(False)
    digits = [tokenizer(digit).input_ids[0] for digit in "12"]
    start = torch.tensor([[model.config.decoder_start_token_id]])

    @cache
    def reply(prompt: str, message: str) -> str:
        text = tokenizer(f"{prompt} {message}", return_tensors="pt")
        tokens = model.generate(**text, max_new_tokens=16)
        return str(tokenizer.decode(tokens[0], skip_special_tokens=True))

    def preference(first: str, second: str, message: str) -> float:
        question = tokenizer(QUESTION.format(first, second, message), return_tensors="pt")
        logits = model(**question, decoder_input_ids=start).logits[0, 0, digits]
        return float(logits[0] - logits[1])

    def compare(a: str, b: str, message: str) -> object:
        one, other = reply(a, message), reply(b, message)
        # A small model nearly always names one side, but its odds differ between the two orders.
        # For a model that gives only words, ask once here and pass both_orders=True below.
        lead = preference(one, other, message) - preference(other, one, message)
        return parwis.TIE if one == other else a if lead > 0 else b

    path = f"prompts-{Path(name).name}.parwis"
    result = parwis.find_winner(PROMPTS, compare, budget=100, cases=MESSAGES, seed=0, path=path)
    print(result)
    print(result.standing[["p_best", "wins", "comparisons"]].round(2).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
