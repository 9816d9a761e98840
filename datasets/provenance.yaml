# Where scores/ and matrices/ come from. Written by scripts/embed_datasets.py.
sushi-a:
  credit: Kamishima 2003, SUSHI preference data sets
  origin:
  - https://www.kamishima.net/asset/sushi3-2016.zip
  converter:
    function: datasets/sushi.py:convert
    part: a
  voters: 5000
  values: 50000
  sha256:
    sushi3a.5000.10.order: c56da325c0f58f9a38bafc650ed699b48dd2fb9f6ad64ba61ffc288d1ae4cc24
    sushi3b.5000.10.order: a241c87331e4eabea5841aae0c8a982453cccd01b0a0f3b6a4e9cfabcdab563b
    sushi3.idata: 568d73580f82a9ffba7ee1a3750506a0517c9ce904eec41559fe4ab573911fde
sushi-b:
  credit: Kamishima 2003, SUSHI preference data sets
  origin:
  - https://www.kamishima.net/asset/sushi3-2016.zip
  converter:
    function: datasets/sushi.py:convert
    part: b
  voters: 5000
  values: 50000
  sha256:
    sushi3a.5000.10.order: c56da325c0f58f9a38bafc650ed699b48dd2fb9f6ad64ba61ffc288d1ae4cc24
    sushi3b.5000.10.order: a241c87331e4eabea5841aae0c8a982453cccd01b0a0f3b6a4e9cfabcdab563b
    sushi3.idata: 568d73580f82a9ffba7ee1a3750506a0517c9ce904eec41559fe4ab573911fde
jester:
  credit: Goldberg, Roeder, Gupta & Perkins 2001, Jester data set 1
  origin:
  - https://eigentaste.berkeley.edu/dataset/archive/jester_dataset_1_1.zip
  - https://eigentaste.berkeley.edu/dataset/archive/jester_dataset_1_2.zip
  - https://eigentaste.berkeley.edu/dataset/archive/jester_dataset_1_3.zip
  converter:
    function: datasets/jester.py:convert
  voters: 73421
  values: 4136360
  sha256:
    jester_dataset_1_1.zip: cb7841756ded125b15f3d95c9f8241224065e96354c132a46ae4214deeab7615
    jester_dataset_1_2.zip: 4d312fd824d8c8cb2c9c952a7b1fb7c00d1f5fd3ece370f7285aa701d371748b
    jester_dataset_1_3.zip: 7f548d3762d3506cf7cd37d8cb9e3adb67984a7da7aa2d2096d5e0b1b884758d
movielens:
  credit: Harper & Konstan 2015, MovieLens 100K
  origin:
  - https://files.grouplens.org/datasets/movielens/ml-100k.zip
  converter:
    function: datasets/movielens.py:convert
    top: 100
  voters: 943
  values: 29931
  sha256:
    u.data.gz: d5cd19fba4562fe2867bf2964d99d97ec55bce45b150df3763dfa8668cf22f4f
    u.item: 553841ebc7de3a0fd0d6b62a204ea30c1e651aacfb2814c7a6584ac52f2c5701
